package verify_test

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/mthintrin/mthintrin/internal/verify"
)

func ExampleOver() {
	in := verify.Over(verify.Uniform(2, 3), verify.LogUniform(4, 7))(rand.New(rand.NewPCG(1, 2)))
	fmt.Println(math.Floor(in.X[0]), math.Ilogb(in.X[1]))
	// Output: 2 2
}
