package main

import (
	"flag"
	"fmt"
	"io"
	"runtime"
	"slices"

	gonumblas "gonum.org/v1/gonum/blas"

	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/blas"
	"github.com/mthintrin/mthintrin/mth/half"
)

var weightsSuite = suite{
	flag.Bool("weights", false, "race one row times a matrix beyond the caches, on shapes NxK such as 4096x4096; use few rounds"),
	measureWeights, writeWeights,
}

func measureWeights() (rows []row, err error) {
	shapes := flag.Args()
	if len(shapes) == 0 {
		shapes = []string{"8192x4096", "4096x11008"}
	}
	peer, err := loadOpenBLAS()
	if err != nil {
		return nil, err
	}
	peer.setThreads(1) // its idle threads would spin through our turns
	all := runtime.GOMAXPROCS(0)
	defer runtime.GOMAXPROCS(all)
	for _, text := range shapes {
		s := blas.Shape{M: 1}
		if _, err := fmt.Sscanf(text+"\n", "%dx%d\n", &s.N, &s.K); err != nil || min(s.N, s.K) < 1 {
			return nil, fmt.Errorf("%q is not a shape: write positive sizes as NxK", text)
		}
		wide, narrow := randomElements[float32](s.N*s.K), make([]half.Float16, s.N*s.K)
		half.FromFloat32To(narrow, wide)
		for _, threads := range slices.Compact([]int{1, all}) {
			runtime.GOMAXPROCS(threads)
			for _, transposed := range []bool{false, true} {
				times, err := raceWeights(peer, s, transposed, wide, narrow)
				if err != nil {
					return nil, err
				}
				rows = append(rows, row{fmt.Sprintf("%s, transposed %v, on %d", text, transposed, threads), times})
			}
		}
	}
	return rows, nil
}

// raceWeights returns the nanoseconds for each weight of Sgemv, of FusedGemm on float32 and on
// float16, of summing the weights, which goes at the memory's speed, and of OpenBLAS's sgemv.
func raceWeights(peer *openBLAS, s blas.Shape, transposed bool, wide []float32, narrow []half.Float16) ([]float64, error) {
	x := blas.Matrix[float32]{Data: randomElements[float32](s.K), Stride: s.K}
	y := blas.Matrix[float32]{Data: make([]float32, s.N), Stride: s.N}
	t, rows, cols := gonumblas.Trans, s.K, s.N
	if transposed {
		t, rows, cols = gonumblas.NoTrans, s.N, s.K
	}
	theirs, err := peer.repeated("cblas_sgemv", 1, []any{rowMajor, t, rows, cols, float32(1), wide, cols, x.Data, 1, float32(0), y.Data, 1})
	if err != nil {
		return nil, err
	}
	var noBias blas.Matrix[float32]
	return catalogue.BestOf(catalogue.Rounds(*rounds), len(wide),
		func() { blas.Implementation{}.Sgemv(t, rows, cols, 1, wide, cols, x.Data, 1, 0, y.Data, 1) },
		func() {
			blas.FusedGemm(s, 1, x, blas.Matrix[float32]{Data: wide, Stride: cols, Transposed: transposed}, 0, noBias, nil, y)
		},
		func() {
			blas.FusedGemm(s, 1, x, blas.Matrix[half.Float16]{Data: narrow, Stride: cols, Transposed: transposed}, 0, noBias, nil, y)
		},
		func() { mth.Parallel(len(wide), func(lo, hi int) { mth.Sum(wide[lo:hi]) }) },
		theirs), nil
}

func writeWeights(w io.Writer, rows []row) error {
	const gemv, wide, narrow, sum, openBLAS = 0, 1, 2, 3, 4
	return writeColumns(w, rows, column{"Sgemv GB/s", func(times []float64) float64 { return 4 / times[gemv] }},
		ratio("Sum / Sgemv", sum, gemv), ratio("OpenBLAS on 1 / Sgemv", openBLAS, gemv), ratio("float32 / float16", wide, narrow))
}
