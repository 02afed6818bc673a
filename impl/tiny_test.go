package impl_test

import (
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

// checkWithTiny is verify.Function with the tiny arguments of tiny.go too, down to those
// with subnormal results.
func checkWithTiny(t *testing.T, name string, for32, for64 verify.Spec) {
	extend := func(spec verify.Spec, normal, limit float64) verify.Spec {
		spec.Edges = append(slices.Clone(spec.Edges), limit)
		spec.Regions = append(slices.Clone(spec.Regions),
			verify.Over(verify.Uniform(-8*normal, 8*normal)),
			verify.Over(verify.LogUniform(normal*0x1p-20, limit*0x1p10).Signed()))
		return spec
	}
	verify.Function(t, name, extend(for32, 0x1p-126, 0x1p-100), extend(for64, 0x1p-1022, 0x1p-900))
}
