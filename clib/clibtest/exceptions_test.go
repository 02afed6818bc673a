package clibtest

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// call.c checks the exceptions of every call. Here each input is alone in its
// vector, so that no neighbour excuses an exception or leaves the main path.
func TestExceptionsAreDeserved(t *testing.T) {
	begin(t)
	caller := compileCaller(t, linkShared()...)
	for _, level := range nativeLevels() {
		t.Run(level.String(), func(t *testing.T) {
			t.Parallel()
			widest := func(c call) bool { return c.shape == level.Widest() && c.convention < arrays }
			runJobs(t, []string{caller}, job{level: level, wanted: widest, inputs: everyBinade(1), isolated: true})
			libmvec := func(c call) bool { return widest(c) && c.inLibmvec() }
			for _, mode := range []isa.Mode{isa.Fast, isa.Precise} {
				runJobs(t, []string{"MTH_I_RELAXED=" + mode.String(), caller}, job{level, libmvec, everyBinade(1), true, &mode})
			}
		})
	}
}

// everyBinade returns a source of the special values, and of floats of every
// size: the ends of a kernel's quiet range are powers of two or small integers.
// It keeps one in so many of the latter.
func everyBinade(thinning int) func(*testing.T, subject) []ulp.Input {
	return func(_ *testing.T, s subject) (inputs []ulp.Input) {
		format, random := ulp.FormatOf(s.elem), rand.New(rand.NewPCG(5, 6))
		justBelow := func(x float64) float64 { return x * (1 - math.Ldexp(1, -format.Precision)) }
		specials := []float64{0, 1, math.Inf(1), math.NaN()}
		for _, x := range specials[:3] {
			specials = append(specials, -x)
		}
		sizes := []float64{justBelow(26), justBelow(88)}
		for exponent := format.MinExp - format.Precision + 1; exponent <= 1-format.MinExp; exponent++ {
			// Of the two ends of a binade, the one that is farther from 1 is in more danger.
			if power := math.Ldexp(1, exponent); exponent < 0 {
				sizes = append(sizes, power)
			} else {
				sizes = append(sizes, power*justBelow(2))
			}
		}
		for range 256 {
			sizes = append(sizes, math.Exp2(3*random.NormFloat64()))
		}
		sign := func() float64 { return float64(1 - 2*random.IntN(2)) }
		exponent := func() int64 { return int64(sign()) * random.Int64N(1<<random.IntN(32)) }
		add := func(x, y float64) { inputs = append(inputs, s.input(x, y, exponent())) }
		for _, x := range specials {
			for _, y := range specials {
				add(x, y)
			}
		}
		for _, size := range sizes {
			if random.IntN(thinning) > 0 {
				continue
			}
			other, special := sizes[random.IntN(len(sizes))], specials[random.IntN(len(specials))]
			add(size, sign()*other)
			add(-size, sign()*size)
			if s.Signature == tables.Binary {
				add(size, special)
				add(special, sign()*size)
				add(1+random.Float64(), sign()*size)
			}
		}
		return inputs
	}
}

func TestFortranWithTraps(t *testing.T) {
	begin(t)
	const gfortran = "gfortran -O3 testdata/traps.f90"
	trapping := compile(t, gfortran+" -ffpe-trap=invalid,zero,overflow", linkShared()...)
	run(t, trapping)
	contains(t, run(t, "MTH_I_STATS=1", trapping).stderr, "\n  pow ", "\n  exp ", "\n  atan ", "\n  log10 ")
	contains(t, attempt(t, "", trapping, "log").stderr, "SIGFPE")

	reporting := compile(t, gfortran+" -ffpe-summary=invalid,zero,overflow", linkShared()...)
	if report := run(t, reporting).stderr; report != "" {
		t.Errorf("finite results raised exceptions: %s", report)
	}
	contains(t, run(t, reporting, "log").stderr, "IEEE_INVALID_FLAG")
}
