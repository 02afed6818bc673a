package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/apache/arrow-go/v18/arrow/array"
)

func TestQueryFollowsSQL(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	// Slices of arrays have bitmaps that start within a byte.
	price := array.NewSlice(randomColumn(random, 5000, 100), 3, 4003).(*array.Float64)
	shipping := array.NewSlice(randomColumn(random, 5000, 10), 21, 4021).(*array.Float64)
	total, sum := query(price, shipping)
	want := make([]float64, price.Len())
	casesInGo(want, price.Float64Values(), shipping.Float64Values())
	var wantSum float64
	for i := range want {
		isNull := price.IsNull(i) || price.Value(i) <= threshold && shipping.IsNull(i)
		if total.IsNull(i) != isNull || !isNull && total.Value(i) != want[i] {
			t.Fatalf("row %d is %s, for %s and %s", i, total.ValueStr(i), price.ValueStr(i), shipping.ValueStr(i))
		}
		if !isNull {
			wantSum += want[i]
		}
	}
	if !(math.Abs(sum-wantSum) < 1e-12*wantSum) {
		t.Errorf("the sum is %v, want %v", sum, wantSum)
	}
}
