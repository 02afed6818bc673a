package main

import (
	"math"

	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/constants"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
)

// polynomial is a variable of package constants, with the functions that read it.
type polynomial struct {
	coefficients []float32 // writing to these changes the functions
	ofSquare     bool      // its argument is the square of the reduced one
	users        []function
}

// function is an algorithm without and with FMA, and what it should compute.
// Float64 is ample for that, and the tests check the outcome against MPFR.
type function struct {
	plain, fused func(uint16) uint16
	truth        func(float64) float64
}

var polynomials = map[string]polynomial{
	"HalfExp2Poly": {constants.HalfExp2Poly[:], false, []function{{impl.HalfExp2, fused.HalfExp2, math.Exp2}}},
	"HalfExpPoly":  {constants.HalfExpPoly[:], false, []function{{impl.HalfExp, fused.HalfExp, math.Exp}}},
	"HalfTanhPoly": {constants.HalfTanhPoly[:], false, []function{{impl.HalfTanh, fused.HalfTanh, math.Tanh}}},
	"HalfLog2Poly": {constants.HalfLog2Poly[:], true, []function{{impl.HalfLog2, fused.HalfLog2, math.Log2}}},
	"HalfLogPoly":  {constants.HalfLogPoly[:], true, []function{{impl.HalfLog, fused.HalfLog, math.Log}}},
	"HalfSinPoly":  {constants.HalfSinPoly[:], true, []function{{impl.HalfSin, fused.HalfSin, math.Sin}}},
	"HalfCosPoly":  {constants.HalfCosPoly[:], true, []function{{impl.HalfCos, fused.HalfCos, math.Cos}}},
	"HalfTurnsPoly": {constants.HalfTurnsPoly[:], true, []function{
		{impl.HalfSinTurns, fused.HalfSinTurns, func(x float64) float64 { return math.Sin(2 * math.Pi * math.Mod(x, 1)) }},
		{impl.HalfCosTurns, fused.HalfCosTurns, func(x float64) float64 { return math.Cos(2 * math.Pi * math.Mod(x, 1)) }},
	}},
}

// demand is the result that a function must give for one input.
type demand struct {
	function *function
	input    uint16
	want     float32
}

func (d demand) missed() bool {
	return op.HalfToFloat(d.function.plain(d.input)) != d.want || op.HalfToFloat(d.function.fused(d.input)) != d.want
}

// demands lists every input of the polynomial's users whose result is a number.
func (p polynomial) demands() (all []demand) {
	for _, f := range p.users {
		for input := range 1 << 16 {
			if y := f.truth(float64(op.HalfToFloat(uint16(input)))); !math.IsNaN(y) {
				all = append(all, demand{&f, uint16(input), nearestHalf(y)})
			}
		}
	}
	return all
}

// nearestHalf rounds to float16's precision first, so that the conversions only deal with its range.
func nearestHalf(y float64) float32 {
	_, exponent := math.Frexp(max(math.Abs(y), 0x1p-14))
	rounded := math.Ldexp(math.RoundToEven(math.Ldexp(y, 11-exponent)), exponent-11)
	return op.HalfToFloat(op.FloatToHalf(float32(rounded)))
}
