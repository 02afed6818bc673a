package mth_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/precise"
)

func BenchmarkSums(b *testing.B) {
	b.Run("float32", benchmarkSums[float32])
	b.Run("float64", benchmarkSums[float64])
}

func benchmarkSums[T mth.Float](b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int{16, 64, 100, 768, 1 << 14, 1 << 22} {
		x, y := make([]T, n), make([]T, n)
		for i := range x {
			x[i], y[i] = T(random.NormFloat64()), T(random.NormFloat64())
		}
		for _, subject := range []struct {
			name string
			call func() T
		}{
			{"loop", func() T { return plainDot(x, y) }},
			{"Dot", func() T { return mth.Dot(x, y) }},
			{"precise.Dot", func() T { return precise.Dot(x, y) }},
			{"Sum", func() T { return mth.Sum(x) }},
			{"precise.Sum", func() T { return precise.Sum(x) }},
		} {
			b.Run(fmt.Sprint(n, "/", subject.name), func(b *testing.B) {
				for b.Loop() {
					subject.call()
				}
			})
		}
	}
}

func plainDot[T mth.Float](x, y []T) (sum T) {
	y = y[:len(x)]
	for i := range x {
		sum += x[i] * y[i]
	}
	return sum
}
