package op_test

import (
	"math"
	"testing"

	"github.com/mthintrin/mthintrin/impl/op"
)

// halfValue takes the pattern of infinity for 2^16, where rounding aims.
func halfValue(h uint16) float32 {
	if h < 1<<10 {
		return float32(math.Ldexp(float64(h), -24))
	}
	return float32(math.Ldexp(float64(h&0x3ff|0x400), int(h>>10)-25))
}

func TestEveryFiniteHalfAndItsRoundingBoundary(t *testing.T) {
	for h := range uint16(0x7c00) {
		x, tie := halfValue(h), (halfValue(h)+halfValue(h+1))/2
		if op.HalfToFloat(h) != x || math.Float32bits(op.HalfToFloat(h|1<<15)) != math.Float32bits(-x) {
			t.Fatalf("HalfToFloat(%#x) = %x, want %x, and its negative", h, op.HalfToFloat(h), x)
		}
		for x, want := range map[float32]uint16{x: h, math.Nextafter32(tie, 0): h, tie: h + h&1, math.Nextafter32(tie, 1e9): h + 1} {
			if op.FloatToHalf(x) != want || op.FloatToHalf(-x) != want|1<<15 {
				t.Fatalf("FloatToHalf(%x) = %#x, want %#x, and its negative", x, op.FloatToHalf(x), want)
			}
		}
	}
}

func TestHalfInfinitiesAndNaNs(t *testing.T) {
	for h, want := range map[uint16]uint32{0x7c00: 0x7f800000, 0xfc00: 0xff800000, 0x7c01: 0x7fc02000, 0xffff: 0xffffe000} {
		if got := math.Float32bits(op.HalfToFloat(h)); got != want {
			t.Errorf("HalfToFloat(%#x) = %#x, want %#x", h, got, want)
		}
	}
	for bits, want := range map[uint32]uint16{0x7f7fffff: 0x7c00, 0xff800000: 0xfc00, 0x7f800001: 0x7e00, 0xff802000: 0xfe01} {
		if got := op.FloatToHalf(math.Float32frombits(bits)); got != want {
			t.Errorf("FloatToHalf(%#x) = %#x, want %#x", bits, got, want)
		}
	}
}
