package half_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/mth/half"
)

func Example() {
	x := make([]half.Float16, 4)
	half.FromFloat32To(x, []float32{-1, 0.5, 10, 16})
	half.Exp2To(x, x)
	fmt.Println(x)
	// Output: [0.5 1.4140625 1024 +Inf]
}

func ExampleBFloat16() {
	x := half.BFloat16FromFloat32(3.14159)
	fmt.Printf("%v %#x\n", x, uint16(x))
	// Output: 3.140625 0x4049
}

func ExampleIntAddSatTo() {
	samples := []int16{100, 20000, -20000}
	half.IntAddSatTo(samples, samples, samples)
	fmt.Println(samples)
	// Output: [200 32767 -32768]
}

// Sums in float32 go on where a Float16 would overflow.
func ExampleMixedFMATo() {
	x := []half.Float16{half.FromFloat32(300), half.FromFloat32(-0.5)}
	sums := []float32{1, 1}
	half.MixedFMATo(sums, x, x, sums, 0)
	fmt.Println(sums)
	half.MixedFMATo(sums, x, x, sums, half.NegX)
	fmt.Println(sums)
	// Output:
	// [90001 1.25]
	// [1 1]
}

func ExampleMixHi() {
	const threeAndTwo, one = 0x4200_4000, 0x3f800000
	sel := [3]half.Selector{half.High, half.Low, half.Whole}
	word := half.MixHi(0xdead_beef, threeAndTwo, threeAndTwo, one, sel, half.NegZ)
	fmt.Printf("%#x %v\n", word, half.Float16(word>>16))
	// Output: 0x4500beef 5
}
