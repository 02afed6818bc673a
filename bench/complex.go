package main

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/tables"
)

var complexSuite = suite{flag.Bool("complex", false, "race the complex functions against loops over math/cmplx"), measureComplex, writeComplex}

func measureComplex() (rows []row, err error) {
	functions, err := tables.Builtin(tables.Complex)
	for _, f := range functions {
		if flag.NArg() == 0 || slices.ContainsFunc(flag.Args(), f.AnswersTo) {
			rows = append(rows, raceComplex(catalogue.Complex64(), f), raceComplex(catalogue.Complex128(), f))
		}
	}
	return rows, err
}

func raceComplex[T measure.Complex](set catalogue.Set[T], f *tables.Function) row {
	random := rand.New(rand.NewPCG(rand.Uint64(), 0))
	calls := set.Modes[f.Name]
	operands := catalogue.ComplexOperands[T](f.Name, catalogue.WorkloadSize, random)
	return row{fmt.Sprint(f.Name, " ", set.Elem), catalogue.Race(operands, *rounds, random, calls[0].To, calls[1].To, calls[2].To, catalogue.CmplxLoop[T](f.Name))}
}

func writeComplex(w io.Writer, rows []row) error {
	const fast, relaxed, precise, cmplx = 0, 1, 2, 3
	return writeColumns(w, rows, nanoseconds("fast", fast), nanoseconds("relaxed", relaxed), nanoseconds("precise", precise),
		ratio("cmplx / fast", cmplx, fast), ratio("cmplx / precise", cmplx, precise))
}
