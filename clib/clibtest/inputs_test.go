package clibtest

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/vectors"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// mostLanes is the lanes of the widest call. Numbers of inputs are multiples of it.
const mostLanes = 16

var underflowSamples = flag.Int("samples", 2048, "random inputs near underflow, for each function and type")

// onceWrong holds inputs that lost their bound to flushing, by function and type.
var onceWrong = map[string][isa.NumElems][]ulp.Input{
	"erf": {{{X: [4]float64{0x1.46dc12p-124}}}, {{X: [4]float64{0x1.46dc12f94f7efp-1020}}}},
	"mod": {{{X: [4]float64{0x1.ca3b52p-109, 0x1.1f8498p-115}}}, {{X: [4]float64{-0x1.8b41e33f34d42p-1000, -0x1.594eb82b34d76p-1015}}}},
	"tan": {isa.Float64: {{X: [4]float64{-0x1.05f1ec941595fp-1022}}}},
}

// committed returns a source of about so many of the committed vectors, shuffled.
// Ordinary inputs follow, which keep whole calls on the main path.
func committed(most int) func(*testing.T, subject) []ulp.Input {
	return func(t *testing.T, s subject) (inputs []ulp.Input) {
		cases, err := vectors.Inputs(s.definition(), s.elem)
		check(t, err)
		random := rand.New(rand.NewPCG(1, 2))
		for _, i := range random.Perm(len(cases))[:min(len(cases), most-mostLanes)] {
			inputs = append(inputs, cases[i])
		}
		inputs = append(inputs, onceWrong[s.Name][s.elem]...)
		offset := map[string]float64{"acosh": 1}[s.Name]
		for count := len(inputs) + -len(inputs)&(mostLanes-1) + mostLanes; len(inputs) < count; {
			inputs = append(inputs, s.input(offset+random.Float64(), 0.5+random.Float64(), random.Int64N(21)-10))
		}
		for i := 0; i < len(inputs) && s.sharesExponent(); i++ {
			inputs[i].N = inputs[i-i%mostLanes].N
		}
		return inputs
	}
}

func (s subject) input(x, y float64, n int64) ulp.Input {
	x, y = ulp.Round(s.elem.Part(), x), ulp.Round(s.elem.Part(), y)
	in := ulp.Input{X: [4]float64{x}}
	if s.elem.IsComplex() {
		in.X = [4]float64{x, y, y, -x}
	}
	switch s.Signature {
	case tables.Binary:
		in.X[1] = y
	case tables.Power32, tables.Power64:
		in.N = n
	}
	return in
}

// nearUnderflow adds to the committed vectors arguments that are tiny, have a
// tiny square or cube, or give a tiny result.
func nearUnderflow(t *testing.T, s subject) []ulp.Input {
	inputs, format := committed(math.MaxInt)(t, s), ulp.FormatOf(s.elem)
	random := rand.New(rand.NewPCG(3, 4))
	// low returns the binary logarithm of a number near the bottom of the normal range.
	low := func() float64 {
		return float64(format.MinExp) + math.Pow(random.Float64(), 2)*2.2*float64(format.Precision)
	}
	sign := func() float64 { return float64(1 - 2*random.IntN(2)) }
	number := func(log2 float64) float64 { return math.Exp2(log2) * (1 + random.Float64()/1024) }
	argument := func() float64 {
		return sign() * number([...]float64{low(), low(), low() / 2, low() / 3, -low(), -low() / 2, low() * random.Float64(), random.NormFloat64()}[random.IntN(8)])
	}
	for i := range *underflowSamples {
		x, y, n := argument(), argument(), int64(sign())*(1+random.Int64N(40))
		if i%2 == 0 {
			switch s.definition() {
			case "exp", "expm1":
				x = low() * math.Ln2
			case "exp2":
				x = low()
			case "exp10":
				x = low() * math.Ln2 / math.Ln10
			case "erfc":
				x = math.Sqrt(-low()*math.Ln2 - 3)
			case "pow":
				x = math.Abs(x)
				y = low() / math.Log2(x)
			case "powi", "powk":
				x = number(sign() * low() / float64(n))
			case "atan2", "div":
				x = y * number(low())
			case "hypot", "mod":
				x = y * number(8*random.NormFloat64())
			}
		}
		inputs = append(inputs, s.input(x, y, n))
	}
	return inputs
}
