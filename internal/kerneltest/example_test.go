package kerneltest

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/ulp"
	"github.com/mthintrin/mthintrin/internal/vectors"
	"github.com/mthintrin/mthintrin/mth"
)

// The tests lay samples out as slices, over destinations that show a missing write.
func Example() {
	o := slicesOf[float64]([]sample{{Case: vectors.Case{Input: ulp.Input{X: [4]float64{0}}}}})
	fmt.Println(o.Dst[0])
	mth.ExpTo(o.Dst[0], o.Args[0])
	fmt.Println(o.Dst[0])
	// Output:
	// [-12345.625]
	// [1]
}
