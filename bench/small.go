package main

import (
	"flag"
	"io"
	"math/rand/v2"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

var smallSuite = suite{
	flag.Bool("small", false, "race scalar calls and slices of 4 against Go's math; build with -tags purego for the portable code"),
	func() ([]row, error) { return onFunctions(commonInMath, raceFew, raceFew) }, writeSmall,
}

// The times of a row.
const (
	mathTime = iota
	fastScalarTime
	preciseScalarTime
	longSliceTime
	fourTime
	fourInMathTime
)

func raceFew[T measure.Float](set catalogue.Set[T], f *tables.Function) []float64 {
	random, modes, loop := rand.New(rand.NewPCG(rand.Uint64(), 0)), set.Modes[f.Name], catalogue.MathLoop[T](f.Name)
	operands := catalogue.Operands[T](f.Name, catalogue.WorkloadSize, random)
	times := catalogue.Race(operands, *rounds, random, loop, modes[isa.Fast].Scalar, modes[isa.Precise].Scalar, modes[isa.Fast].To)
	return append(times, raceShort(f, 4, random, modes[isa.Fast].To, loop)...)
}

func writeSmall(w io.Writer, rows []row) error {
	var byType [isa.NumReals][]row
	for i, r := range rows {
		byType[i%len(byType)] = append(byType[i%len(byType)], r)
	}
	for _, rows := range byType {
		err := writeColumns(w, rows, nanoseconds("math,", mathTime), ratio("scalar, fast", fastScalarTime, mathTime),
			ratio("scalar, precise", preciseScalarTime, mathTime), ratio("slices of 4", fourTime, fourInMathTime), ratio("long slices", longSliceTime, mathTime))
		if err != nil {
			return err
		}
	}
	return nil
}
