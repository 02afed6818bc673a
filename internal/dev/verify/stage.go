package verify

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Estimate is a first stage's claim: the true value is (Hi + Lo ± Bound) * 2^Exponent.
type Estimate struct {
	Hi, Lo, Bound float64
	Exponent      int
}

// stageTruthBits is enough to judge a pair of float64. More would make some oracles ten times slower.
const stageTruthBits = 128

// Stage checks the claims of a first stage, given in its unfused and fused
// forms, against an MPFR function.
func Stage(t *testing.T, name string, elem isa.Elem, regions []Region, forms ...func(ulp.Input) Estimate) {
	t.Helper()
	oracle := Oracle(t, name)
	random := rand.New(rand.NewPCG(*seed, 2))
	var worst float64
	var worstInput ulp.Input
	for i := range *samples / 2 {
		in := rounded(elem, regions[i%len(regions)](random))
		truth := oracle.BigTo(stageTruthBits, 0, in)
		for _, form := range forms {
			e := form(in)
			if math.IsNaN(e.Hi+e.Lo+e.Bound) || e.Bound < 0 {
				t.Fatalf("%s%x: the stage gives %+v", name, in.X, e)
			}
			err := new(big.Float).SetMantExp(truth, -e.Exponent)
			size, _ := err.Sub(err, big.NewFloat(e.Hi)).Sub(err, big.NewFloat(e.Lo)).Abs(err).Float64()
			if share := size / e.Bound; share > worst {
				worst, worstInput = share, in
			}
		}
	}
	report := t.Logf
	if worst > 1 {
		report = t.Errorf
	}
	report("the first stage of %s on %s reaches %.3f of its bound, at %x %d", name, elem, worst, worstInput.X, worstInput.N)
}

// LastStage checks that the relative error of a 256-bit stage is below 2^-bits.
func LastStage(t *testing.T, name string, bits int, regions []Region, stage func(ulp.Input) wide.Float) {
	t.Helper()
	oracle := Oracle(t, name)
	random := rand.New(rand.NewPCG(*seed, 3))
	for i := range *samples / 20 {
		in := regions[i%len(regions)](random)
		truth := oracle.Big(0, in)
		err := new(big.Float).Sub(truth, Big(stage(in)))
		if err.Abs(err).SetMantExp(err, bits).Cmp(truth.Abs(truth)) > 0 {
			t.Fatalf("%s%x %d: the last stage has only %d bits, not %d", name, in.X, in.N, truth.MantExp(nil)-err.MantExp(nil)+bits, bits)
		}
	}
}

// Big returns x exactly.
func Big(x wide.Float) *big.Float {
	mantissa := new(big.Int)
	for _, word := range []uint64{x.Mantissa.W3, x.Mantissa.W2, x.Mantissa.W1, x.Mantissa.W0} {
		mantissa.Lsh(mantissa, 64).Or(mantissa, new(big.Int).SetUint64(word))
	}
	if x.Negative {
		mantissa.Neg(mantissa)
	}
	exact := new(big.Float).SetPrec(256).SetInt(mantissa)
	return exact.SetMantExp(exact, int(x.Exponent)-255)
}
