package formulas

import (
	"crypto/sha256"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// kernel is an instance of a formula, built for the first of some levels.
type kernel struct {
	formula  *formula
	instance *instance
	levels   []isa.Level
	calls    *resolver
	program  *ir.Program
	*mach.FormulaKernel
}

func (in *instance) endingAt(level isa.Level) string { return in.ending + "_" + level.String() }

func (k *kernel) symbol() string { return k.formula.stem + k.instance.endingAt(k.levels[0]) }

// lenders gives the level whose kernel another takes, if the library's functions have the same bits
// at both. A kernel of its own would gain too little for its size.
var lenders = map[isa.Level]isa.Level{isa.SSE4: isa.EM64T, isa.AVXFMA4: isa.AVX, isa.AVX512: isa.AVX512KNL}

// translate makes the program of an instance for a level, and adds to the formula's variables.
func (p *project) translate(f *formula, in *instance, level isa.Level) (*kernel, error) {
	calls := &resolver{p.library, f.mode, level, map[libraryCall]bool{}}
	compiled := &front.Formula{Function: f.Func, TypeArguments: in.arguments, Variables: f.variables, Library: calls}
	program, err := p.source.CompileFormula(compiled, build.TargetOf(level).Features())
	f.variables = compiled.Variables
	return &kernel{formula: f, instance: in, levels: []isa.Level{level}, calls: calls, program: program}, err
}

func (p *project) tryOneLevel(f *formula) error {
	k, err := p.translate(f, f.instances[len(f.instances)-1], isa.AVX2)
	if err == nil && k.isUseless() {
		return fmt.Errorf("%s: every element panics, loops for ever or converts a constant that is out of range; mend the formula", f)
	}
	return err
}

// isUseless reports whether the kernel would leave every element to Go.
func (k *kernel) isUseless() bool { return k.program.Rare.IsConst(1) }

// compile makes the kernels of all instances and levels.
func (p *project) compile(f *formula) error {
	for _, in := range f.instances {
		for level := isa.Generic + 1; level < isa.NumLevels; level++ {
			if in.borrowsFor(level) {
				continue
			}
			k, err := p.translate(f, in, level)
			if err != nil {
				return err
			}
			if !k.isUseless() {
				in.kernels = append(in.kernels, k)
			}
		}
	}
	for _, in := range f.instances {
		in.numberMemories(f.variables)
		for _, k := range in.kernels {
			if err := k.assemble(); err != nil {
				return fmt.Errorf("%s: mthgen has a bug, and cannot compile this formula for %s: %w", f, k.levels[0], err)
			}
		}
	}
	return nil
}

func (in *instance) borrowsFor(level isa.Level) bool {
	for _, k := range in.kernels {
		if k.levels[0] == lenders[level] && k.calls.servesAlso(level) {
			k.levels = append(k.levels, level)
			return true
		}
	}
	return false
}

// numberMemories gives all kernels of the instance one list of addresses: the anchor, and then the paths of each variable.
func (in *instance) numberMemories(variables []*types.Var) {
	var memories []*ir.Memory
	in.paths = make([][]string, len(variables))
	for _, k := range in.kernels {
		ir.Walk(k.program.Roots(), func(v *ir.Value) {
			if m := v.Memory; m != nil && m.Variable != front.Anchor {
				memories, in.paths[m.Variable] = append(memories, m), append(in.paths[m.Variable], m.Path)
			}
		})
	}
	first, next := make([]int, len(variables)), 1
	for i, paths := range in.paths {
		slices.Sort(paths)
		in.paths[i] = slices.Compact(paths)
		first[i], next = next, next+len(in.paths[i])
	}
	for _, m := range memories {
		m.Index = first[m.Variable] + slices.Index(in.paths[m.Variable], m.Path)
	}
}

func (p *project) kernels() (all []*kernel) {
	for _, f := range p.formulas {
		for _, in := range f.instances {
			all = append(all, in.kernels...)
		}
	}
	return all
}

func (k *kernel) assemble() (err error) {
	// A table is local to its file, and is named after its content so that kernels share it.
	ir.Walk(k.program.Roots(), func(v *ir.Value) {
		if v.Table != nil && !strings.HasSuffix(v.Table.Name, "<>") {
			v.Table.Name = fmt.Sprintf("table%.8x<>", sha256.Sum256(fmt.Append(nil, v.Table.Width, v.Table.Rows)))
		}
	})
	k.program.Hoist()
	k.FormulaKernel, err = build.TargetOf(k.levels[0]).Formula(k.symbol(), k.program)
	k.program = nil // which takes far more memory than its text
	return err
}

// assembly returns the kernels of one architecture, with all that they need.
func (p *project) assembly(arch string) string {
	var code, data strings.Builder
	defined := map[string]bool{}
	for _, k := range p.kernels() {
		if k.levels[0].Arch() != arch {
			continue
		}
		code.WriteString(k.Text)
		for _, table := range k.Tables {
			if symbol := mach.TableSymbol(table); !defined[symbol] {
				defined[symbol] = true
				data.WriteString(mach.Data(symbol, mach.TableWords(table)))
			}
		}
	}
	return strings.TrimSuffix("#include \"textflag.h\"\n#include \"funcdata.h\"\n\n"+mach.PauseRoutine+code.String()+data.String(), "\n")
}
