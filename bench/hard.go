package main

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/precise"
	"github.com/mthintrin/mthintrin/mth/relaxed"
)

var hardSuite = suite{
	flag.Bool("hard", false, "time float64 slices of huge angles over Go's math, and simple powers over the one operation"),
	func() ([]row, error) { return append(raceHugeAngles(), raceSimplePowers()...), nil }, writeHard,
}

type operands64 = measure.Slices[float64]

// A row has the time to compare with, and then that of each mode.
func raceHugeAngles() (rows []row) {
	random := rand.New(rand.NewPCG(rand.Uint64(), 0))
	for _, name := range []string{"sin", "cos", "tan"} {
		for _, size := range []float64{1e9, 1e18} {
			s := catalogue.Operands[float64](name, catalogue.WorkloadSize, random)
			for i := range s.Args[0] {
				s.Args[0][i] = size * (1 + random.Float64())
			}
			contestants := []func(*operands64){catalogue.MathLoop[float64](name)}
			for _, calls := range catalogue.Float64().Modes[name] {
				contestants = append(contestants, calls.To)
			}
			rows = append(rows, row{fmt.Sprintf("%s near %g, over math", name, size), catalogue.Race(s, *rounds, random, contestants...)})
		}
	}
	return rows
}

func raceSimplePowers() (rows []row) {
	random := rand.New(rand.NewPCG(rand.Uint64(), 0))
	s := catalogue.Operands[float64]("sqrt", catalogue.WorkloadSize, random)
	for _, power := range []struct {
		y     float64
		exact func(dst, x []float64)
	}{
		{2, func(dst, x []float64) { mth.MulTo(dst, x, x) }},
		{0.5, mth.SqrtTo[float64]},
		{-1, func(dst, x []float64) { mth.ScalarDivTo(dst, 1, x) }},
	} {
		contestants := []func(*operands64){func(s *operands64) { power.exact(s.Dst[0], s.Args[0]) }}
		for _, powTo := range [...]func(dst, x []float64, y float64){mth.PowScalarTo[float64], relaxed.PowScalarTo[float64], precise.PowScalarTo[float64]} {
			contestants = append(contestants, func(s *operands64) { powTo(s.Dst[0], s.Args[0], power.y) })
		}
		rows = append(rows, row{fmt.Sprintf("PowScalarTo with %g, over the operation", power.y), catalogue.Race(s, *rounds, random, contestants...)})
	}
	return rows
}

func writeHard(w io.Writer, rows []row) error {
	var columns []column
	for mode := range isa.NumModes {
		columns = append(columns, ratio(mode.String(), 1+int(mode), 0))
	}
	return writeColumns(w, rows, columns...)
}
