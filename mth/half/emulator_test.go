package half_test

import (
	"sync"
	"testing"

	"github.com/mthintrin/mthintrin/dispatch"
	"github.com/mthintrin/mthintrin/mth/half"
)

// tiesGoAway reports a fault of Bochs, which runs the AVX-512 levels with
// -short: its VCVTPS2PH rounds ties away from zero. The instruction has no such
// mode, so no kernel could ask for it. The models then round in the same way.
var tiesGoAway = sync.OnceValue(func() bool {
	level := dispatch.Active().String()
	return testing.Short() && (level == "avx512" || level == "avx512knl") &&
		half.FromFloat32(1+0x1p-11) == 0x3c01 && half.FromFloat32(-1-0x1p-11) == 0xbc01
})

// tieAllowance is how many results of an elementary function may then be one
// too large. About one float32 in 2^14 is a tie next to an even float16.
func tieAllowance() int {
	if tiesGoAway() {
		return 8
	}
	return 0
}
