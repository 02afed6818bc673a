package formula_test

import (
	"fmt"
	"unsafe"

	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/formula"
)

// This is the outline of what mthgen writes for a formula that scales its argument by a uniform.
// It has no kernels, as under the tag purego, so the Go loop computes the selected elements.
func Example() {
	scale := formula.New(formula.Spec{Results: 1, Widths: []int{8, 8}, Uniforms: []formula.Uniform{formula.Reads((*float64)(nil), "float64")}})

	dst, x, factor := make([]float64, 3), []float64{1, 2, 3}, 10.0
	columns := []formula.Column{formula.Slice(dst, 1), formula.Slice(x, 1)}
	addresses := [5]unsafe.Pointer{unsafe.Pointer(&factor)}
	scale.Run("ScaleWhere", columns, addresses[:], mth.MaskOf([]bool{true, false, true}), func(from, to int) {
		for i := from; i < to; i++ {
			dst[i] = factor * x[i]
		}
	})
	fmt.Println(dst)
	// Output: [10 0 30]
}
