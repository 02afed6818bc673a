package main

import (
	"flag"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	gonum "gonum.org/v1/gonum/blas"

	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/blas"
	"github.com/mthintrin/mthintrin/mth/nn"
)

var fusedSuite = suite{
	flag.Bool("fused", false, "race FusedGemm with bias and GELU against separate passes, on shapes such as 512x3072x768; use few rounds"),
	measureFused, writeFused,
}

func measureFused() (rows []row, err error) {
	shapes := flag.Args()
	if len(shapes) == 0 {
		shapes = []string{"256x256x256", "512x512x512", "1024x1024x1024", "512x3072x768", "4096x1024x256", "16384x256x64"}
	}
	all := runtime.GOMAXPROCS(0)
	defer runtime.GOMAXPROCS(all)
	for _, threads := range slices.Compact([]int{1, all}) {
		runtime.GOMAXPROCS(threads)
		for _, text := range shapes {
			var s blas.Shape
			if _, err := fmt.Sscanf(text+"\n", "%dx%dx%d\n", &s.M, &s.N, &s.K); err != nil || min(s.M, s.N, s.K) < 1 {
				return nil, fmt.Errorf("%q is not a shape: write positive sizes as MxNxK", text)
			}
			times, err := raceFused(s)
			if err != nil {
				return nil, err
			}
			rows = append(rows, row{fmt.Sprintf("%s on %d", text, threads), times})
		}
	}
	return rows, nil
}

// raceFused returns the nanoseconds per result of FusedGemm, of Sgemm
// with two more passes, and of Sgemm alone.
func raceFused(s blas.Shape) ([]float64, error) {
	normal := func(rows, cols int, spread float64) blas.Matrix[float32] {
		data := make([]float32, rows*cols)
		for i := range data {
			data[i] = float32(spread * rand.NormFloat64())
		}
		return blas.Matrix[float32]{Data: data, Stride: cols}
	}
	a, b, c := normal(s.M, s.K, 1), normal(s.K, s.N, 1/math.Sqrt(float64(s.K))), normal(s.M, s.N, 0)
	bias := blas.Matrix[float32]{Data: normal(1, s.N, 1).Data}

	fused := func() { blas.FusedGemm(s, 1, a, b, 1, bias, nn.GELUTo, c) }
	product := func() {
		blas.Implementation{}.Sgemm(gonum.NoTrans, gonum.NoTrans, s.M, s.N, s.K, 1, a.Data, s.K, b.Data, s.N, 0, c.Data, s.N)
	}
	separate := func() {
		product()
		mth.Parallel(len(c.Data), func(lo, hi int) {
			for lo < hi {
				part := bias.Data[lo%s.N:]
				part = part[:min(len(part), hi-lo)]
				mth.AddTo(c.Data[lo:][:len(part)], c.Data[lo:][:len(part)], part)
				lo += len(part)
			}
		})
		mth.Parallel(len(c.Data), func(lo, hi int) { nn.GELUTo(c.Data[lo:hi], c.Data[lo:hi]) })
	}

	fused()
	want := slices.Clone(c.Data)
	separate()
	if !slices.EqualFunc(c.Data, want, func(x, y float32) bool { return math.Abs(float64(x-y)) < 1e-3 }) {
		return nil, fmt.Errorf("FusedGemm on %+v differs from the separate passes", s)
	}
	return catalogue.BestOf(catalogue.Rounds(*rounds), len(c.Data), fused, separate, product), nil
}

func writeFused(w io.Writer, rows []row) error {
	const fused, separate, product = 0, 1, 2
	return writeColumns(w, rows, nanoseconds("fused", fused), nanoseconds("separate", separate), nanoseconds("product alone", product),
		ratio("separate / fused", separate, fused))
}
