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
}

func (k *kernel) avx() bool { return k.Level >= isa.AVX }

func (k *kernel) hasRareLanes() bool { return !k.Program.Rare.IsConst(0) }

func data(symbol string, words []uint64) string {
	return x86.ReadOnly(strings.TrimPrefix(symbol, "·"), words)
}

func (l *library) addSharedForX86() error {
	l.addStoreChosen(x86.SystemVStoreChosen)
	for _, e := range l.Entries {
		if e.op != nil && e.op.Family == tables.Real && e.convention != arrays {
			if err := l.addGuardData(e); err != nil {
				return err
			}
		}
	}
	return nil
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
	if e.convention == arrays {
		l.define(name, x86.IndirectRoutine(name, arrayAdapter(k)))
	} else if !l.defined[name] {
		l.define(name, x86.IndirectRoutine(name, (&adapter{entry: e, name: name, kernel: k}).write()))
	}
	return name, nil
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
	k, finish := &kernel{built, code}, "0"
	if !built.Op.Elem.IsComplex() {
		l.assembly.WriteString(sharedMainPath(k))
	}
	if k.hasRareLanes() {
		finish = "mthintrin_finish_" + built.Algorithm
		err = l.addLane(built)
	}
	l.define(built.String(), code.Text+descriptor(k.Cell, k.Layout, finish))
	l.kernels[built] = k
	return k, err
}

// Width returns the register that the entry's calls fill: x, y or z.
func (e entry) Width() string {
	if e.op == nil || e.convention == arrays || e.shape == isa.Scalar {
		return "x"
	}
	return register(0, e.shape.Bytes())[1:2]
}
