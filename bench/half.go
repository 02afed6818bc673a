package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/x448/float16"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth/half"
)

var halfSuite = suite{flag.Bool("half", false, "race package half against x448/float16, and against fast float32"), measureHalf, writeHalf}

type (
	halves     = []half.Float16
	operands32 = measure.Slices[float32]
)

// halfFunctions lists each function with the table name of its float32 counterpart.
var halfFunctions = []struct {
	name, counterpart string
	run               func(dst halves, args [3]halves)
}{
	{"Exp2", "exp2", halfUnary(half.Exp2To)},
	{"Exp", "exp", halfUnary(half.ExpTo)},
	{"Log2", "log2", halfUnary(half.Log2To)},
	{"Log", "log", halfUnary(half.LogTo)},
	{"SinTurns", "sinpi", halfUnary(half.SinTurnsTo)},
	{"CosTurns", "cospi", halfUnary(half.CosTurnsTo)},
	{"Sin", "sin", halfUnary(half.SinTo)},
	{"Cos", "cos", halfUnary(half.CosTo)},
	{"Tanh", "tanh", halfUnary(half.TanhTo)},
	{"Sqrt", "sqrt", halfUnary(half.SqrtTo)},
	{"Rsqrt", "rsqrt", halfUnary(half.RsqrtTo)},
	{"Floor", "floor", halfUnary(half.FloorTo)},
	{"Ceil", "ceil", halfUnary(half.CeilTo)},
	{"Trunc", "aint", halfUnary(half.TruncTo)},
	{"RoundToEven", "roundeven", halfUnary(half.RoundToEvenTo)},
	{"Add", "add", halfBinary(half.AddTo)},
	{"Sub", "sub", halfBinary(half.SubTo)},
	{"Mul", "mul", halfBinary(half.MulTo)},
	{"Div", "div", halfBinary(half.DivTo)},
	{"Min", "min", halfBinary(half.MinTo)},
	{"Max", "max", halfBinary(half.MaxTo)},
	{"FMA", "fma", func(dst halves, args [3]halves) { half.FMATo(dst, args[0], args[1], args[2]) }},
}

func halfUnary(f func(dst, x halves)) func(halves, [3]halves) {
	return func(dst halves, args [3]halves) { f(dst, args[0]) }
}

func halfBinary(f func(dst, x, y halves)) func(halves, [3]halves) {
	return func(dst halves, args [3]halves) { f(dst, args[0], args[1]) }
}

// halfOperands returns a function's typical inputs in both types, and room for float16 results.
func halfOperands(function string, random *rand.Rand) (wide *operands32, dst halves, args [3]halves) {
	wide = catalogue.Operands[float32](function, catalogue.WorkloadSize, random)
	// The gaps keep stores from aliasing later loads modulo 4 KB.
	const stride = catalogue.WorkloadSize + 160
	arena := make(halves, 4*stride)
	for i := range args {
		args[i] = arena[(1+i)*stride:][:catalogue.WorkloadSize]
		half.FromFloat32To(args[i], wide.Args[i])
	}
	return wide, arena[:catalogue.WorkloadSize], args
}

// measureHalf returns our time and the rival's: first for the two conversions, then for halfFunctions.
func measureHalf() ([]row, error) {
	if flag.NArg() > 0 {
		return nil, errors.New("-half takes no names: it races every function")
	}
	random := rand.New(rand.NewPCG(rand.Uint64(), 0))
	wide, dst, args := halfOperands("add", random)
	rows := []row{
		{"FromFloat32", catalogue.Race(wide, *rounds, random,
			func(s *operands32) { half.FromFloat32To(dst, s.Args[0]) },
			func(s *operands32) { narrowWithX448(dst, s.Args[0]) })},
		{"Float32", catalogue.Race(wide, *rounds, random,
			func(s *operands32) { half.Float32To(s.Dst[0], args[0]) },
			func(s *operands32) { widenWithX448(s.Dst[0], args[0]) })},
	}
	for _, f := range halfFunctions {
		wide, dst, args := halfOperands(f.counterpart, random)
		fast := catalogue.Float32().Modes[f.counterpart][isa.Fast].To
		rows = append(rows, row{f.name, catalogue.Race(wide, *rounds, random, func(*operands32) { f.run(dst, args) }, fast)})
	}
	return rows, nil
}

func narrowWithX448(dst halves, x []float32) {
	for i, v := range x[:len(dst)] {
		dst[i] = half.Float16(float16.Fromfloat32(v))
	}
}

func widenWithX448(dst []float32, x halves) {
	for i, v := range x[:len(dst)] {
		dst[i] = float16.Float16(v).Float32()
	}
}

func writeHalf(w io.Writer, rows []row) error {
	const ours, rival = 0, 1
	conversions := len(rows) - len(halfFunctions)
	err := writeColumns(w, rows[:conversions], nanoseconds("half", ours), nanoseconds("x448", rival), ratio("x448 / half", rival, ours))
	fmt.Fprintln(w)
	return errors.Join(err, writeColumns(w, rows[conversions:], nanoseconds("half", ours), nanoseconds("float32", rival), ratio("half / float32", ours, rival)))
}
