package gemm

import "testing"

func TestUnknownCachesGetDefaults(t *testing.T) {
	want := tuningFor(32<<10, 512<<10, 8<<20)
	for _, unknown := range []int{-1, 0} {
		if got := tuningFor(unknown, unknown, unknown); got != want {
			t.Errorf("caches of %d bytes give %+v, want %+v", unknown, got, want)
		}
	}
}

func TestSharesAreEven(t *testing.T) {
	const order = 2000
	whole := block{0, 0, order, order}
	for _, form := range []Form{0, Upper, Lower} {
		for _, count := range []int{2, 3, 8, 13} {
			for index := range count {
				b := share(whole, form, index, count, 6, 8)
				stored := 0
				for i := b.row; i < b.row+b.rows; i++ {
					lo, hi := form.span(i, b.col, b.col+b.cols)
					stored += hi - lo
				}
				if ratio := float64(stored*count) / area(whole, form); ratio < 0.95 || ratio > 1.05 {
					t.Errorf("form %d: share %d of %d is %.2f of the mean", form, index, count, ratio)
				}
			}
		}
	}
}
