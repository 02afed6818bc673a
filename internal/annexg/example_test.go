package annexg_test

import (
	"fmt"
	"math"

	"github.com/mthintrin/mthintrin/internal/annexg"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/ulp"
)

func ExampleValue() {
	truth, fixed := annexg.Value("sqrt", isa.Float64, ulp.Input{X: [4]float64{math.Inf(-1), -2}})
	fmt.Println(truth.Nearest(), fixed)
	// Output: (0-Infi) true
}
