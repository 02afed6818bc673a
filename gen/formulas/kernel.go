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

// String returns the formula's place, as errors start.
func (k *kernel) String() string { return fmt.Sprintf("%s at level %s", k.formula, k.levels[0]) }

func (k *kernel) ending() string { return k.instance.ending + "_" + k.levels[0].String() }
func (k *kernel) symbol() string { return k.formula.stem + k.ending() }

// lenders gives the level whose kernel another takes, if the library's functions have the same bits
// at both. A kernel of its own would gain too little for its size.
var lenders = map[isa.Level]isa.Level{isa.SSE4: isa.EM64T, isa.AVXFMA4: isa.AVX, isa.AVX512: isa.AVX512KNL}

// translate makes the programs of all instances and levels, and numbers the memory that they read.
func (p *project) translate(f *formula) error {
	f.variables = slices.Clone(f.uniforms)
	for _, in := range f.instances {
		for level := isa.Generic + 1; level < isa.NumLevels; level++ {
			if in.borrowsFor(level) {
				continue
			}
			calls := &resolver{p.library, f.mode, level, map[libraryCall]bool{}}
			compiled := &front.Formula{Function: f.Func, TypeArguments: in.arguments, Variables: f.variables, Library: calls}
			program, err := p.source.CompileFormula(compiled, build.TargetOf(level).Features())
			if err != nil {
				return err
			}
			f.variables = compiled.Variables
			in.kernels = append(in.kernels, &kernel{formula: f, instance: in, levels: []isa.Level{level}, calls: calls, program: program})
		}
	}
	for _, in := range f.instances {
		// A program that leaves every element to Go has no use.
		in.kernels = slices.DeleteFunc(in.kernels, func(k *kernel) bool { return k.program.Rare.IsConst(1) })
		in.numberMemories(f.variables)
	}
	if !slices.ContainsFunc(f.instances, func(in *instance) bool { return len(in.kernels) > 0 }) {
		return fmt.Errorf("%s: every element panics, loops for ever or converts a constant that is out of range; mend the formula", f)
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
	if k.FormulaKernel, err = build.TargetOf(k.levels[0]).Formula(k.symbol(), k.program); err != nil {
		return fmt.Errorf("%s: %w", k, err)
	}
	return nil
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
