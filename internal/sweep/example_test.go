package sweep_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/measure"
	"github.com/mthintrin/mthintrin/internal/sweep"
)

func ExampleWithin() {
	span, err := sweep.Within(measure.Interval{Lo: 1, Hi: 2})
	fmt.Println(span.Len(), "of", sweep.All.Len(), err)
	// Output: 8388609 of 4294967296 <nil>
}
