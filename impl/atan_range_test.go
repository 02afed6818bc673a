package impl_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/op"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
)

// atanFamily is the inverse trigonometric functions of one type, mode and fusing.
type atanFamily[T op.Float] struct {
	atan, asin, acos func(T) T
	atan2            func(y, x T) T
}

// checkRange walks up to each end of each range, where an error bound alone
// would allow a result beyond it.
func (f atanFamily[T]) checkRange(t *testing.T, name string) {
	within := func(function string, gap, got, least, most T) {
		if !(least <= got && got <= most) {
			t.Fatalf("%s %s gives %x at %x from the end of its range", name, function, got, gap)
		}
	}
	for size := 1.0; size > 0x1p-1060; size *= 0.97 {
		gap := T(size)
		within("atan", gap, f.atan(1/gap), 0, math.Pi/2)
		within("asin", gap, f.asin(1-gap), 0, math.Pi/2)
		within("acos", gap, f.acos(1-gap), 0, math.Pi)
		within("acos", gap, f.acos(gap-1), 0, math.Pi)
		within("atan2", gap, f.atan2(3, gap), 0, math.Pi/2)
		within("atan2", gap, f.atan2(gap, -3), 0, math.Pi)
	}
}

func TestAtanRanges(t *testing.T) {
	for name, f := range map[string]atanFamily[float32]{
		"fast":          {impl.AtanFast32, impl.AsinFast32, impl.AcosFast32, impl.Atan2Fast32},
		"fused fast":    {fused.AtanFast32, fused.AsinFast32, fused.AcosFast32, fused.Atan2Fast32},
		"relaxed":       {impl.AtanRelaxed32, impl.AsinRelaxed32, impl.AcosRelaxed32, impl.Atan2Relaxed32},
		"fused relaxed": {fused.AtanRelaxed32, fused.AsinRelaxed32, fused.AcosRelaxed32, fused.Atan2Relaxed32},
	} {
		f.checkRange(t, name+" float32")
	}
	for name, f := range map[string]atanFamily[float64]{
		"fast":          {impl.AtanFast64, impl.AsinFast64, impl.AcosFast64, impl.Atan2Fast64},
		"fused fast":    {fused.AtanFast64, fused.AsinFast64, fused.AcosFast64, fused.Atan2Fast64},
		"relaxed":       {impl.AtanRelaxed64, impl.AsinRelaxed64, impl.AcosRelaxed64, impl.Atan2Relaxed64},
		"fused relaxed": {fused.AtanRelaxed64, fused.AsinRelaxed64, fused.AcosRelaxed64, fused.Atan2Relaxed64},
	} {
		f.checkRange(t, name+" float64")
	}
}
