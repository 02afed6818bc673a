package half_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/internal/dev/reference"
	"github.com/mthintrin/mthintrin/internal/dev/testkit"
	"github.com/mthintrin/mthintrin/mth/half"
)

var samples = flag.Int("samples", 50000, "random inputs for each operation that is not tried on all")

func TestLevel(t *testing.T) { reference.CheckLevel(t) }

// edges holds the positive edge values of each width, the most telling first.
// As integers, the 16-bit ones are also limits, shift counts and exponents.
var edges = map[int][]uint32{
	2: {
		0, 1, 0x3c00, 0x3c01, 0x3e00, 0x7bff, infinity, 0x7c01, 0x7fff, 0x03ff, 0x0400, 0x1000, 0x3800,
		0x3bff, 0x4c00, 0x7dff, nan, 2, 3, 15, 16, 17, 24, 25, 39, 40, 41, 64, 65, 0xff, 0x100, 0x7fd7, 0x7fd8, 0x7fe7,
	},
	4: {
		0, 1, 0x3f800000, 0x3f801000, 0x30800000, 0x7f7fffff, 0x7f800000, 0x7f800001, 0x7fffffff, 0x00800000, 0x33000000, 0x33000001,
		0x3f7fffff, 0x3f800001, 0x477fefff, 0x477ff000, 0x387fe000, 0x7f7f7fff, 0x7f7f8000, 0x3c007c00, 0x7c010001, 0x7bff3c01,
	},
}

// grid returns every combination of the first edges of each argument, with both signs.
func grid(widths []int, count int) []inputs {
	all := []inputs{{}}
	for j, width := range widths {
		var longer []inputs
		for _, in := range all {
			for _, in[j] = range edges[width][:min(count, len(edges[width]))] {
				negated := in
				negated[j] |= 1 << (8*width - 1)
				longer = append(longer, in, negated)
			}
		}
		all = longer
	}
	return all
}

// random returns inputs of which many have short significands, and so lead to
// ties, or are near each other in size, and so cancel.
func random(widths []int, n int) []inputs {
	r := rand.New(rand.NewPCG(uint64(n), 16))
	all := make([]inputs, n)
	for i := range all {
		all[i][oldDst] = r.Uint32()
		for j, width := range widths {
			bits := r.Uint32()
			if r.IntN(2) == 0 {
				bits = bits&0x83ffffff | 0x3c000000
			}
			if r.IntN(2) == 0 {
				bits &= math.MaxUint32 << r.IntN(26)
			}
			if all[i][j] = bits >> (32 - 8*width); r.IntN(8) == 0 {
				all[i][j] = uint32(r.IntN(100)-50) & (1<<(8*width) - 1)
			}
		}
	}
	return all
}

func every16Bits(stride int) (all []inputs) {
	for bits := 0; bits < 1<<16; bits += stride {
		all = append(all, inputs{uint32(bits)})
	}
	return all
}

func (s subject) trials() []inputs {
	widths := s.arguments()
	if slices.Equal(widths, []int{2}) {
		return append(every16Bits(testkit.Effort(1, 193)), grid(widths, math.MaxInt)...)
	}
	count := math.MaxInt
	if len(widths) > 1 {
		count = testkit.Effort([]int{2: math.MaxInt, 3: 17}, []int{2: 9, 3: 5})[len(widths)]
	}
	return append(grid(widths, count), random(widths, testkit.Effort(*samples, 200))...)
}

func TestOperationsEqualTheirModels(t *testing.T) {
	forEach(t, everything(), func(t *testing.T, s subject) { s.check(t, s.trials()) })
}

// Only a few inputs would show a wrong last bit in float32, so this keeps all
// under -short too, in a loop that is cheap to emulate.
func TestElementaryKernelsOnEveryInput(t *testing.T) {
	forEach(t, elementary(), func(t *testing.T, s subject) {
		c := s.newColumns(1 << 16)
		dst, x := view[uint16](c[0]), view[uint16](c[1])
		for i := range x {
			x[i] = uint16(i)
		}
		s.to(c)
		allowance := tieAllowance()
		for i, got := range dst {
			switch want := uint16(s.want(inputs{uint32(i)})[0]); {
			case got == want:
			case got == want+1 && want%2 == 0 && allowance > 0:
				allowance--
				t.Logf("%#04x gives %#04x, taken for the emulator's tie", i, got)
			default:
				t.Fatalf("%#04x gives %#04x, want %#04x", i, got, want)
			}
		}
	})
}

// Each product is a tie, or next to one, and z is too small for a float32 sum to keep.
func TestFMARoundsOnce(t *testing.T) {
	var all []inputs
	wrongIfTwice := 0
	for y := uint32(0x5c00); y < 0x6000; y += testkit.Effort[uint32](1, 31) {
		for _, x := range []uint32{0x3e00, 0xbe00, 0x3d00, 0x59ff} {
			for _, z := range []uint32{1, signBit | 1, 0x0101, signBit | 0x0101} {
				in := inputs{x, y, z}
				all = append(all, in)
				if fmaModel(in)[0] != nearest(float64(float32(exactFMA(value(x), value(y), value(z))))) {
					wrongIfTwice++
				}
			}
		}
	}
	if wrongIfTwice == 0 {
		t.Fatal("no input tells one rounding from two")
	}
	ternary("FMA", half.FMATo, half.FMA, fmaModel).check(t, all)
}

func TestMixedFMARoundsOnceToFloat32(t *testing.T) {
	// The product is 2^-24 - 2^-70, so a float64 sum would be a tie.
	x, y, z := float32(0x1p-24+0x1p-47), float32(1-0x1p-23), float32(1+0x1p-23)
	dst := make([]float32, 1)
	half.MixedFMATo(dst, []float32{x}, []float32{y}, []float32{z}, 0)
	if got := half.MixedFMA[float32](x, y, z, 0); got != z || dst[0] != z {
		t.Errorf("got %x and %x, want %x", got, dst[0], z)
	}
}

func TestMixedFMARoundsTwiceToFloat16(t *testing.T) {
	if tiesGoAway() {
		t.Skip("this emulator rounds ties wrongly")
	}
	if got := half.MixedFMA[half.Float16](float32(1+0x1p-11), float32(1), float32(0x1p-30), 0); got != 0x3c00 {
		t.Errorf("got %#04x, want 0x3c00", uint16(got))
	}
}

func TestEveryMixOfTypesSelectorsAndModifiers(t *testing.T) {
	words := random([]int{4, 4, 4}, 11)
	for m := half.Modifiers(0); m < 2*half.Clamp; m += testkit.Effort[half.Modifiers](1, 42) {
		for _, s := range slices.Concat(mixedTo[float32](m), mixedTo[half.Float16](m)) {
			s.check(t, random(s.arguments(), testkit.Effort(100, 20)))
		}
		for i := half.Selector(0); i < 27; i += testkit.Effort[half.Selector](1, 5) {
			for _, s := range packed([3]half.Selector{i % 3, i / 3 % 3, i / 9}, m) {
				s.check(t, words)
			}
		}
	}
}

// The values that GPU manuals give, and those that they leave open.
func TestStatedValues(t *testing.T) {
	h := half.FromFloat32
	for name, c := range map[string][2]half.Float16{
		"SinTurns(-0)":      {half.SinTurns(signBit), signBit},
		"SinTurns(-65504)":  {half.SinTurns(h(-65504)), 0},
		"SinTurns(-0.5)":    {half.SinTurns(h(-0.5)), 0},
		"CosTurns(0.25)":    {half.CosTurns(h(0.25)), 0},
		"Exp2(-Inf)":        {half.Exp2(signBit | infinity), 0},
		"Log2(1)":           {half.Log2(h(1)), 0},
		"Rsqrt(-0)":         {half.Rsqrt(signBit), signBit | infinity},
		"Fract(-1.25)":      {half.Fract(h(-1.25)), h(0.75)},
		"Fract(-2^-24)":     {half.Fract(signBit | 1), 0x3bff},
		"RoundToEven(-0.5)": {half.RoundToEven(h(-0.5)), signBit},
		"Ldexp(2^-24, 39)":  {half.Ldexp(1, 39), h(32768)},
		"FromUint16(65520)": {half.FromUint16(65520), infinity},
	} {
		if c[0] != c[1] {
			t.Errorf("%s = %#04x, want %#04x", name, uint16(c[0]), uint16(c[1]))
		}
	}
}
