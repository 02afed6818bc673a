package registry_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/registry"
)

func Example() {
	x := []float32{3, 4}
	registry.Float32().Modes["exp2"][isa.Fast].To(&registry.Slices[float32]{Dst: [2][]float32{x}, Args: [3][]float32{x}})
	fmt.Println(x)
	// Output: [8 16]
}
