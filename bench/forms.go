package main

import (
	"flag"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/tables"
)

var formsSuite = suite{
	flag.Bool("forms", false, "time special values, Where and short slices"),
	func() ([]row, error) { return onFunctions(common, raceForms, raceForms) }, writeForms,
}

// onFunctions measures the functions on the command line, or else the default ones, in both types.
func onFunctions(
	defaults []string,
	single func(catalogue.Set[float32], *tables.Function) []float64, double func(catalogue.Set[float64], *tables.Function) []float64,
) (rows []row, err error) {
	names := flag.Args()
	if len(names) == 0 {
		names = slices.Sorted(slices.Values(defaults))
	}
	functions, err := chosen(names)
	for _, f := range functions {
		rows = append(rows,
			row{fmt.Sprint(f.Name, " ", isa.Float32), single(catalogue.Float32(), f)},
			row{fmt.Sprint(f.Name, " ", isa.Float64), double(catalogue.Float64(), f)})
	}
	return rows, err
}

// A row has four times for each mode, then two for each short length.
const (
	cleanTime, specialTime, halfMaskTime, nearlyFullMaskTime, timesOfAMode = 0, 1, 2, 3, 4

	firstShortTime = timesOfAMode * int(isa.NumModes)
	longestShort   = 16
)

func raceForms[T measure.Float](set catalogue.Set[T], f *tables.Function) []float64 {
	random := rand.New(rand.NewPCG(rand.Uint64(), 0))
	clean, special := catalogue.Operands[T](f.Name, catalogue.WorkloadSize, random), withSpecials[T](f, random)
	halfMask, nearlyFullMask := randomMask(0.5, random), randomMask(0.99, random)
	var contestants []func(*measure.Slices[T])
	for _, calls := range set.Modes[f.Name] {
		contestants = append(contestants,
			func(*measure.Slices[T]) { calls.To(clean) },
			calls.To,
			func(*measure.Slices[T]) { calls.Where(clean, halfMask) },
			func(*measure.Slices[T]) { calls.Where(clean, nearlyFullMask) })
	}
	times := catalogue.Race(special, *rounds, random, contestants...)
	for n := 1; n <= longestShort; n++ {
		times = append(times, raceShort(f, n, random, set.Modes[f.Name][isa.Fast].To, catalogue.MathLoop[T](f.Name))...)
	}
	return times
}

// randomMask selects each element with the given probability.
func randomMask(probability float64, random *rand.Rand) mth.Mask {
	on := make([]bool, catalogue.WorkloadSize)
	for i := range on {
		on[i] = random.Float64() < probability
	}
	return mth.MaskOf(on)
}

// withSpecials makes an argument of every tenth element NaN, infinite, zero or
// out of the domain. Race shuffles them.
func withSpecials[T measure.Float](f *tables.Function, random *rand.Rand) *measure.Slices[T] {
	specials := []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0}
	probe := catalogue.Operands[T](f.Name, 1, random)
	probe.Args[0][0] = -2
	if catalogue.MathLoop[T](f.Name)(probe); math.IsNaN(float64(probe.Dst[0][0])) {
		specials = append(specials, -2)
	}
	s := catalogue.Operands[T](f.Name, catalogue.WorkloadSize, random)
	for i := 0; i < catalogue.WorkloadSize; i += 10 {
		s.Args[random.IntN(len(f.ArgumentNames()))][i] = T(specials[random.IntN(len(specials))])
	}
	return s
}

// raceShort returns each contestant's nanoseconds for a call on n elements.
func raceShort[T measure.Float](f *tables.Function, n int, random *rand.Rand, contestants ...func(*measure.Slices[T])) []float64 {
	const calls = 128
	all := catalogue.Operands[T](f.Name, calls*n, random)
	pieces := make([]measure.Slices[T], calls)
	for i := range pieces {
		piece := func(s []T) []T { return s[i*n:][:n] }
		pieces[i].Dst = [...][]T{piece(all.Dst[0]), piece(all.Dst[1])}
		pieces[i].Args = [...][]T{piece(all.Args[0]), piece(all.Args[1]), piece(all.Args[2])}
	}
	for i, call := range contestants {
		contestants[i] = func(*measure.Slices[T]) {
			for j := range pieces {
				call(&pieces[j])
			}
		}
	}
	times := catalogue.Race(all, 2+*rounds/8, random, contestants...)
	for i := range times {
		times[i] *= float64(n)
	}
	return times
}

func writeForms(w io.Writer, rows []row) error {
	var special, halfMask, nearlyFullMask []column
	for mode := range isa.NumModes {
		first := int(mode) * timesOfAMode
		special = append(special, ratio("specials, "+mode.String(), first+specialTime, first+cleanTime))
		halfMask = append(halfMask, ratio("Where 50%, "+mode.String(), first+halfMaskTime, first+cleanTime))
		nearlyFullMask = append(nearlyFullMask, ratio("Where 99%, "+mode.String(), first+nearlyFullMaskTime, first+cleanTime))
	}
	worstShort := func(from int, figure func(ours, math float64) float64) func([]float64) float64 {
		return func(times []float64) float64 {
			worst := math.Inf(-1)
			for pair := range slices.Chunk(times[firstShortTime+2*(from-1):], 2) {
				worst = max(worst, figure(pair[0], pair[1]))
			}
			return worst
		}
	}
	return writeColumns(w, rows, slices.Concat(special, halfMask, nearlyFullMask, []column{
		nanoseconds("1 element,", firstShortTime), nanoseconds("4,", firstShortTime+2*3),
		{"1 to 16: most ns over math", worstShort(1, func(ours, math float64) float64 { return ours - math })},
		{"4 to 16: worst / math", worstShort(4, func(ours, math float64) float64 { return ours / math })},
	})...)
}
