package measure

import (
	"math"
	"slices"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// BothSigns returns each size, followed by its negative.
func BothSigns(sizes []float64) (values []float64) {
	for _, x := range sizes {
		values = append(values, x, -x)
	}
	return values
}

// SpecialValues returns zero, the smallest float, these sizes, the largest float
// and infinity, each with both signs, and last a NaN.
func SpecialValues(elem isa.Elem, sizes ...float64) []float64 {
	inf := math.Inf(1)
	all := slices.Concat([]float64{0, ulp.Next(elem, 0, 1)}, sizes, []float64{ulp.Next(elem, inf, 0), inf})
	return append(BothSigns(all), math.NaN())
}

// specialExponents returns an input for each of the small integer exponents and
// the extremes of their type. For a shape without an exponent it returns one input.
func specialExponents(shape ulp.Shape) (inputs []ulp.Input) {
	if shape.ExponentBits == 0 {
		return []ulp.Input{{}}
	}
	least := int64(-1) << (shape.ExponentBits - 1)
	for _, n := range []int64{0, 1, -1, 2, -2, 3, -3, 100, -101, least, least + 1, ^least} {
		inputs = append(inputs, ulp.Input{N: n})
	}
	return inputs
}

// vary returns a copy of each input for each value of one of its arguments.
func vary(inputs []ulp.Input, argument int, values []float64) (varied []ulp.Input) {
	for _, in := range inputs {
		for _, x := range values {
			in.X[argument] = x
			varied = append(varied, in)
		}
	}
	return varied
}

// Grid returns every combination of the values in the float arguments, with each
// of the specialExponents.
func Grid(shape ulp.Shape, values []float64) []ulp.Input {
	inputs := specialExponents(shape)
	for argument := range shape.Floats {
		inputs = vary(inputs, argument, values)
	}
	return inputs
}
