package emit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/gen/internal/togo"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// directLevels holds those whose scalar kernels the public calls name, by architecture.
var directLevels = map[string][]isa.Level{"amd64": {isa.AVX2, isa.AVX512}, "arm64": {isa.NEON}, "generic": {isa.Generic}}

// scalarFile is the functions behind one mode's scalar calls, on one architecture.
type scalarFile struct {
	goPackage
	Arch  string
	Calls []scalarCall
	// Dot is the float32 dot product, in the modes whose kernel returns it.
	Dot *scalarCall
}

type scalarCall struct {
	ID      int
	Op      *build.Op
	Kernels []*build.Kernel
}

// IsDirect reports whether the function's scalar call goes through a scalarCall.
func (f function) IsDirect() bool {
	return f.Family == tables.Real && f.Offers("scalar") && !f.Offers("inline") && !f.Power()
}

// Direct returns the name of that scalarCall, for floats of a size.
func (f function) Direct(bits int) string { return fmt.Sprint(f.Name, "F", bits) }

func scalarFileOf(p *build.Project, pkg goPackage, mode isa.Mode, arch string) scalarFile {
	file := scalarFile{goPackage: pkg, Arch: arch}
	for id, op := range p.Ops {
		if (function{op.Function, p}).IsDirect() {
			file.Calls = append(file.Calls, newScalarCall(id, op, mode, arch))
		} else if op.Name == "dot" && op.Elem == isa.Float32 && mode != isa.Precise {
			file.Dot = new(newScalarCall(id, op, mode, arch))
		}
	}
	return file
}

func newScalarCall(id int, op *build.Op, mode isa.Mode, arch string) scalarCall {
	call := scalarCall{ID: id, Op: op}
	for _, level := range directLevels[arch] {
		shape := isa.Scalar
		if op.Signature.Folds() {
			shape = level.Widest()
		}
		call.Kernels = append(call.Kernels, op.Kernels[op.Index(op.Rows[op.Elem][level][shape].Cells[mode])])
	}
	call.Kernels = slices.Compact(call.Kernels)
	return call
}

// Name returns that of the function.
func (c scalarCall) Name() string { return function{Function: c.Op.Function}.Direct(c.Op.Elem.Bits()) }

// Arguments lists their names.
func (c scalarCall) Arguments() string { return strings.Join(c.Op.ArgumentNames(), ", ") }

// Results lists names for them.
func (c scalarCall) Results() string {
	if c.Op.Signature == tables.Pair {
		return "first, second"
	}
	return "result"
}

// ResultTypes lists their types.
func (c scalarCall) ResultTypes() string { return strings.Join(c.Op.Results, ", ") }

// Driver returns the function of package call that serves every kernel.
func (c scalarCall) Driver() string {
	return map[tables.Signature]string{tables.Unary: "Scalar1", tables.Binary: "Scalar2", tables.Pair: "ScalarPair"}[c.Op.Signature]
}

// addFlatGo writes out the real functions for the builds that have no assembly, and notes which it has.
func (files Files) addFlatGo(p *build.Project) error {
	var file togo.File
	for _, k := range p.Kernels {
		if k.Level != isa.Generic || !(function{k.Op.Function, p}).IsDirect() {
			continue
		}
		algorithm := p.Source.Algorithm(k.Algorithm)
		program, err := p.Source.Compile(algorithm, togo.Features)
		if err != nil {
			return err
		}
		k.Flat = file.Add(k.Cell.String(), algorithm, program)
	}
	const start = "//go:build purego || !(amd64 || arm64)\n\npackage asm\n\nimport (\n\"math\"\n\n\"" + module + "/impl\"\n)\n"
	return files.addFormatted("asm/kernels_generic.go", start+file.String())
}
