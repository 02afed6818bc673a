package guard_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/guard"
)

func ExampleSlice() {
	last := guard.Slice[float32](guard.New(100), 3, true)
	fmt.Println(len(last), cap(last))
	// Output: 3 3
}
