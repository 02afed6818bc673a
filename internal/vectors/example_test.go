package vectors_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/vectors"
)

func ExampleLoad() {
	cases, err := vectors.Load("exp", isa.Float64)
	fmt.Println(cases[0].X[0], cases[0].Truths[0].Nearest, err)
	// Output: 0 1 <nil>
}
