package clib

import (
	"fmt"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/gen/internal/x86"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// kernel is a cell built for System V.
type kernel struct {
	*build.Kernel
	*x86.SystemV
	// main and halves are the paths of x86.SystemV in the quiet range, if the function has one.
	main, halves x86.MainPath
}

func (k *kernel) avx() bool { return k.Level >= isa.AVX }

func (k *kernel) hasRareLanes() bool { return !k.Program.Rare.IsConst(0) }

func data(symbol string, words []uint64) string {
	return x86.ReadOnly(strings.TrimPrefix(symbol, "·"), words)
}

func (l *library) addSharedForX86() error {
	l.addStoreChosen(x86.SystemVStoreChosen)
	l.addGuardData()
	l.define(roundingProbe, roundingProbeData())
	return nil
}

// Pools returns the constants of the kernels, which are complete once all routines are.
func (l *library) Pools() string {
	var text strings.Builder
	for _, built := range l.Project.Kernels {
		if k := l.kernels[built]; k != nil {
			text.WriteString(k.Pool())
		}
	}
	return text.String()
}

// target returns the routine that serves an entry, or "" if none does.
func (l *library) target(e entry, level isa.Level, column isa.Mode) (string, error) {
	if e.op == nil {
		return "", nil
	}
	row, cell := e.row(level), e.cell(level, column)
	if cell.Level == isa.Generic {
		return "", row.Errorf("the C library has no level generic, which %s names", cell)
	}
	k, err := l.kernel(e.op.Kernels[e.op.Index(cell)])
	if err != nil {
		return "", row.Errorf("%s: %w", cell, err)
	}
	name := fmt.Sprintf("%s_for_%s", cell, e.identifier())
	if l.defined[name] {
		return name, nil
	}
	code, err := l.routine(e, name, k)
	if err != nil {
		return "", row.Errorf("%s: %w", cell, err)
	}
	l.define(name, x86.IndirectRoutine(name, code))
	return name, nil
}

// routine returns the code that takes an entry's calls to a kernel.
func (l *library) routine(e entry, name string, k *kernel) (string, error) {
	if e.convention == arrays {
		return arrayAdapter(k), nil
	}
	if e.op.Family == tables.Real && !e.likeArrays && k.main == nil {
		return "", fmt.Errorf("%s needs a quiet range in gen/internal/clib/quiet.go", e.op.Name)
	}
	ranges := e.leafRanges(k)
	if ranges == nil {
		return (&adapter{entry: e, name: name, kernel: k, onlyGuarded: e.likeArrays}).write(), nil
	}
	shared := e
	shared.likeArrays = false
	guarded := fmt.Sprintf("%s_guarded_%s", k.Cell, shared.identifier())
	if !l.defined[guarded] {
		l.define(guarded, x86.Routine(guarded, (&adapter{entry: shared, name: guarded, kernel: k, onlyGuarded: true}).write()))
	}
	return e.leaf(name, guarded, k, ranges)
}

// descriptor returns NAME_kernel, a struct kernel of clib/run.h.
func descriptor(cell tables.Cell, layout mach.Layout, finish string) string {
	sizes := func(operands []ir.Operand) string {
		var bytes [2]int
		for i, o := range operands {
			bytes[i] = o.Bytes()
		}
		return fmt.Sprintf("\t.byte %d, %d\n", bytes[0], bytes[1])
	}
	return fmt.Sprintf("\t.section .data.rel.ro\n\t.p2align 3\n%[1]s_kernel:\n\t.quad %[1]s_loop, %[2]s\n%[3]s%[4]s\n",
		cell, finish, sizes(layout.Results), sizes(layout.Arguments))
}

// kernel adds a kernel with all that it needs.
func (l *library) kernel(built *build.Kernel) (*kernel, error) {
	if k := l.kernels[built]; k != nil {
		return k, nil
	}
	target := x86.Target{Level: built.Level}
	code, err := target.SystemV(built.String(), built.Program)
	if err != nil {
		return nil, err
	}
	steps, text, err := target.SystemVSteps(code.Layout)
	if err != nil {
		return nil, err
	}
	l.define(steps, text)
	for _, table := range code.Tables {
		l.define(mach.TableSymbol(table), data(mach.TableSymbol(table), mach.TableWords(table)))
	}
	k, finish := &kernel{Kernel: built, SystemV: code}, "0"
	if err := l.addMainPaths(k); err != nil {
		return nil, err
	}
	if k.hasRareLanes() {
		finish = "mthintrin_finish_" + built.Algorithm
		err = l.addLane(built)
	}
	l.define(built.String(), code.Text+descriptor(k.Cell, k.Layout, finish))
	l.kernels[built] = k
	return k, err
}

func (l *library) addMainPaths(k *kernel) (err error) {
	if k.Op.Family != tables.Real || quietRanges(k.Op.Name, k.Op.Elem) == nil {
		return nil
	}
	screen := k.screen(k.ranges())
	if k.main, err = k.MainPath(screen); err != nil {
		return err
	}
	l.assembly.WriteString(sharedMainPath(k))
	k.halves, err = k.Halves(screen)
	return err
}

// Width returns the register that the entry's calls fill: x, y or z.
func (e entry) Width() string {
	if e.op == nil || e.convention == arrays || e.shape == isa.Scalar {
		return "x"
	}
	return register(0, e.shape.Bytes())[1:2]
}
