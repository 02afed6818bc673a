package workload_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mthintrin/mthintrin/internal/workload"
)

func ExampleRace() {
	random := rand.New(rand.NewPCG(1, 2))
	operands := workload.Operands[float64]("asin", 100, random)
	times := workload.Race(operands, 2, random, workload.GoMath[float64]("asin"))
	fmt.Println(len(times), slices.Max(operands.Dst[0]) <= math.Pi/2)
	// Output: 1 true
}
