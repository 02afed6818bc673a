package build

import (
	"fmt"
	"go/types"

	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// rowSuffix names the algorithm that adds a single row for the step of a total.
const rowSuffix = "Row"

// foldOperands returns the Go types of a sum's step: the partial sum, then rows of x and y.
func foldOperands(signature tables.Signature, elem isa.Elem) (arguments, results []string) {
	const abiPath = "github.com/mthintrin/mthintrin/internal/abi"
	partial := abiPath + ".Partial"
	if signature == tables.Total {
		partial = fmt.Sprintf("%s.Compensated[%s]", abiPath, elem)
	}
	rows := fmt.Sprintf("[%d]%s", abi.FoldRows, elem)
	return []string{partial, rows, rows}, []string{partial}
}

// compileFold returns no text at level generic.
func compileFold(source *front.Source, signature tables.Signature, step *types.Func, level isa.Level, name string) (program *ir.Program, text string, err error) {
	target, hasKernels := TargetOf(level).(mach.FoldTarget)
	if !hasKernels {
		return nil, "", nil
	}
	stepOn := func(elem isa.Elem) string { return formatSignature(foldOperands(signature, elem)) }
	if have := formatSignature(operandsOf(step)); have != stepOn(isa.Float32) && have != stepOn(isa.Float64) {
		return nil, "", fmt.Errorf("%s is a %s, and a step on float64 is a %s", step.Name(), have, stepOn(isa.Float64))
	}
	if program, err = source.Compile(step, target.Features()); err != nil {
		return nil, "", err
	}
	if signature == tables.Fold {
		text, err = mach.FoldKernel(target, name, program)
		return program, text, err
	}
	row, err := compileRow(source, step, program.Hot[0].Width, target.Features())
	if err != nil {
		return nil, "", err
	}
	text, err = mach.TotalKernel(target, name, row, program)
	return program, text, err
}

func compileRow(source *front.Source, step *types.Func, width ir.Width, features ir.Features) (*ir.Program, error) {
	name, elem := step.Name()+rowSuffix, fmt.Sprint("float", width)
	want := formatSignature([]string{elem, elem, elem}, []string{elem})
	row := source.Algorithm(name)
	if row == nil || formatSignature(operandsOf(row)) != want {
		return nil, fmt.Errorf("the step of a total needs %s beside it, a %s", name, want)
	}
	return source.Compile(row, features)
}
