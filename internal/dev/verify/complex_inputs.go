package verify

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Polar draws a first complex argument by its distance from 0 and its angle.
func Polar(radius, angle Distribution) Region {
	return func(r *rand.Rand) ulp.Input {
		z := cmplx.Rect(radius(r), angle(r))
		return At(real(z), imag(z))
	}
}

func oneOf(values ...float64) Distribution {
	return func(r *rand.Rand) float64 { return values[r.IntN(len(values))] }
}

// eitherWay draws the parts in either order, and with any signs.
func eitherWay(a, b Distribution) Region {
	return func(r *rand.Rand) ulp.Input {
		x, y := a.Signed()(r), b.Signed()(r)
		if r.IntN(2) == 0 {
			return At(y, x)
		}
		return At(x, y)
	}
}

// planeRegions covers the places where any function of one complex argument may go wrong.
func planeRegions(elem isa.Elem) []Region {
	format := ulp.FormatOf(elem)
	least, most := ulp.Next(elem, 0, 1), ulp.Next(elem, math.Inf(1), 0)
	whole, moderate := LogUniform(least, most), LogUniform(0x1p-8, 0x1p8)
	small, slight := LogUniform(0x1p-70, 1), LogUniform(math.Ldexp(1, -format.Precision), 0.25).Signed()
	subnormal, huge := LogUniform(least, math.Ldexp(16, format.MinExp)), LogUniform(most/16, most)
	growth := math.Ln2 * float64(format.MaxExp+1)
	quarterTurns := func(r *rand.Rand) float64 { return float64(r.IntN(1<<r.IntN(24))+1) * (math.Pi / 2) }
	return []Region{
		eitherWay(Uniform(0, 2), Uniform(0, 2)),
		eitherWay(moderate, moderate),
		eitherWay(whole, whole),
		eitherWay(moderate, LogUniform(least, 1)),
		eitherWay(small, LogUniform(0x1p-70, 0x1p70)),
		eitherWay(oneOf(0), LogUniform(0x1p-30, 0x1p30)), // the axes, and so the branch cuts
		eitherWay(slight.Plus(1), small),                 // the branch points
		Polar(slight.Plus(1), Uniform(-math.Pi, math.Pi)),
		Polar(oneOf(1), LogUniform(0x1p-30, math.Pi).Signed()),
		eitherWay(quarterTurns, small),
		eitherWay(Uniform(growth-3, growth+3), Uniform(0, 8)),
		eitherWay(Uniform(0, 2.1*growth), LogUniform(least, 8)),
		eitherWay(huge, huge),
		eitherWay(subnormal, subnormal),
	}
}

// complexRegions returns the regions that every test of a function includes.
func complexRegions(name string, shape ulp.Shape) (regions []Region) {
	plane := planeRegions(shape.Elem)
	for _, first := range plane {
		regions = append(regions, func(r *rand.Rand) ulp.Input {
			in := rounded(shape.Elem, first(r))
			// Powers aim at a size of w log z, up to where they leave the vector code.
			size := []Distribution{LogUniform(0x1p-10, 1000), Uniform(0, 100), Uniform(0, 1000)}[r.IntN(3)](r) / cmplx.Abs(cmplx.Log(complex(in.X[0], in.X[1])))
			switch {
			case name == "div" || name == "mul":
				second := []Region{first, plane[r.IntN(len(plane))]}[r.IntN(2)](r)
				in.X[2], in.X[3] = second.X[0], second.X[1]
			case name == "pow" && r.IntN(4) == 0:
				in.X[2] = oneOf(size, math.Round(size), math.Round(2*size)/2).Signed()(r)
			case name == "pow":
				w := cmplx.Rect(size, Uniform(-math.Pi, math.Pi)(r))
				in.X[2], in.X[3] = real(w), imag(w)
			case shape.ExponentBits > 0 && size < math.Ldexp(0.99, shape.ExponentBits-1):
				in.N = int64(math.Ceil(size)) * int64(2*r.IntN(2)-1)
			}
			return in
		})
	}
	return regions
}

func pairs(values []float64) (inputs []ulp.Input) {
	for _, x := range values {
		for _, y := range values {
			inputs = append(inputs, At(x, y))
		}
	}
	return inputs
}

// specialGrid returns every combination of zeros, infinities, NaN and these
// sizes in the parts of a function's arguments.
func specialGrid(shape ulp.Shape, sizes ...float64) (inputs []ulp.Input) {
	plane := pairs(append(measure.BothSigns(append([]float64{0, math.Inf(1)}, sizes...)), math.NaN()))
	for _, z := range plane {
		switch {
		case shape.Floats == 4:
			for _, w := range plane {
				inputs = append(inputs, At(z.X[0], z.X[1], w.X[0], w.X[1]))
			}
		case shape.ExponentBits > 0:
			least := int64(-1) << (shape.ExponentBits - 1)
			for _, z.N = range []int64{0, 1, -1, 2, -3, least, -(least + 1)} {
				inputs = append(inputs, z)
			}
		default:
			inputs = append(inputs, z)
		}
	}
	return inputs
}

// edgeInputs puts each edge and its neighbours in each part of inputs, whose other
// parts come from the regions, the edges and the specials.
func edgeInputs(r *rand.Rand, shape ulp.Shape, edges []float64, regions []Region) (inputs []ulp.Input) {
	const partners = 8
	near := around(shape.Elem, slices.Concat(edges, []float64{1}), 1)
	others := []Distribution{oneOf(near...).Signed(), oneOf(specials(shape.Elem)...)}
	for _, edge := range near {
		for i := range partners * shape.Floats {
			in, part := regions[r.IntN(len(regions))](r), i%shape.Floats
			if kind := r.IntN(len(others) + 1); kind < len(others) {
				in.X[part^1] = others[kind](r)
			}
			in.X[part] = oneOf(edge).Signed()(r)
			inputs = append(inputs, in)
		}
	}
	return inputs
}

// extremeInputs draws all parts from the specials, which include the ends of the range.
func extremeInputs(r *rand.Rand, shape ulp.Shape) (inputs []ulp.Input) {
	values := specials(shape.Elem)
	for _, in := range pairs(values) {
		for i := 2; i < shape.Floats; i++ {
			in.X[i] = oneOf(values...)(r)
		}
		if shape.ExponentBits > 0 {
			in.N = r.Int64N(9) - 4
		}
		inputs = append(inputs, in)
	}
	return inputs
}
