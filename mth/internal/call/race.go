package call

import "github.com/mthintrin/mthintrin/internal/abi"

// touches tells the race detector that a kernel reads x and writes dst where the
// mask selects. Without the detector it is empty.
func touches[D, T abi.Number](dst []D, x []T, mask Mask) {
	if abi.RaceEnabled {
		touchSelected(dst, x, mask)
	}
}

func touchSelected[D, T abi.Number](dst []D, x []T, mask Mask) {
	if mask.Bits == nil {
		abi.RaceRead(x)
		abi.RaceWrite(dst)
		return
	}
	for i := range min(len(dst), mask.Len) {
		if mask.selects(i) {
			abi.RaceRead(x[i : i+1])
			abi.RaceWrite(dst[i : i+1])
		}
	}
}
