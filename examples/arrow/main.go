// Arrow runs a query on Apache Arrow arrays with nulls, with a Go loop and with slice calls:
//
//	SELECT CASE WHEN price > 50 THEN price * 0.9 ELSE price + shipping END AS total, sum(total)
//
// An Arrow validity bitmap is an mth.Mask as it is, so nothing is copied. This is
// a module of its own, so that the library does not depend on Arrow.
//
//	go -C examples/arrow run .
package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/bitutil"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"github.com/mthintrin/mthintrin/examples/internal/race"
	"github.com/mthintrin/mthintrin/mth"
)

const threshold, discount = 50.0, 0.9

// randomColumn returns numbers from 0 up to a limit, of which about a tenth are null.
func randomColumn(random *rand.Rand, n int, limit float64) *array.Float64 {
	builder := array.NewFloat64Builder(memory.DefaultAllocator)
	for range n {
		if random.IntN(10) == 0 {
			builder.AppendNull()
		} else {
			builder.Append(limit * random.Float64())
		}
	}
	return builder.NewFloat64Array()
}

// validity returns the mask of the rows that are not null. An array with no nulls may have no bitmap, and nil bits select all.
func validity(column arrow.Array) mth.Mask {
	return mth.Mask{Bits: column.NullBitmapBytes(), Offset: column.Data().Offset()}
}

// result is the memory of the query's column.
type result struct {
	values []float64
	valid  mth.Mask
}

func newResult(n int) result { return result{make([]float64, n), mth.NewMask(n)} }

func (r result) array() *array.Float64 {
	buffers := []*memory.Buffer{memory.NewBufferBytes(r.valid.Bits), memory.NewBufferBytes(arrow.Float64Traits.CastToBytes(r.values))}
	return array.NewFloat64Data(array.NewData(arrow.PrimitiveTypes.Float64, len(r.values), buffers, nil, array.UnknownNullCount, 0))
}

// casesInGo computes the values, as engines do, without a look at the nulls.
func casesInGo(dst, price, shipping []float64) {
	for i, p := range price {
		if p > threshold {
			dst[i] = p * discount
		} else {
			dst[i] = p + shipping[i]
		}
	}
}

// cases also leaves the condition in a mask. It works in batches that stay in the cache.
func cases(dst []float64, dear mth.Mask, price, shipping []float64) {
	var otherwise [1024]float64
	for lo := 0; lo < len(dst); lo += len(otherwise) {
		n := min(len(otherwise), len(dst)-lo)
		dst, dear, price := dst[lo:][:n], dear.From(lo), price[lo:][:n]
		mth.GreaterScalarTo(dear, price, threshold)
		mth.MulScalarTo(dst, price, discount)
		mth.AddTo(otherwise[:n], price, shipping[lo:][:n])
		mth.SelectTo(dst, dst, otherwise[:n], dear)
	}
}

// query returns the column and its sum. A row is null if its price is, or if it needs a shipping cost that is.
func query(price, shipping *array.Float64) (total *array.Float64, sum float64) {
	r, n := newResult(price.Len()), int64(price.Len())
	cases(r.values, r.valid, price.Float64Values(), shipping.Float64Values())
	if known := validity(shipping); known.Bits != nil {
		bitutil.BitmapOr(r.valid.Bits, known.Bits, 0, int64(known.Offset), r.valid.Bits, 0, n)
	} else {
		bitutil.SetBitsTo(r.valid.Bits, 0, n, true)
	}
	if known := validity(price); known.Bits != nil {
		bitutil.BitmapAnd(r.valid.Bits, known.Bits, 0, int64(known.Offset), r.valid.Bits, 0, n)
	}
	total = r.array()
	return total, mth.SumWhere(total.Float64Values(), validity(total))
}

func main() {
	// There are too many rows for the branch predictor to learn, and few enough for the caches.
	const n = 1 << 17
	random := rand.New(rand.NewPCG(1, 2))
	price, shipping, r := randomColumn(random, n, 100), randomColumn(random, n, 10), newResult(n)
	race.Print("rows", n,
		func() { casesInGo(r.values, price.Float64Values(), shipping.Float64Values()) },
		func() { cases(r.values, r.valid, price.Float64Values(), shipping.Float64Values()) })
	total, sum := query(price, shipping)
	fmt.Printf("%d of %d rows are null, and the others add up to %.2f\n", total.NullN(), total.Len(), sum)
}
