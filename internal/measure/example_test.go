package measure_test

import (
	"fmt"
	"math"

	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/measure"
	"github.com/mthintrin/mthintrin/internal/ulp"
)

func ExampleTally() {
	truth := ulp.Truth{Elem: isa.Float32, Nearest: 1.5, Residual: 0.25}
	var tally measure.Tally
	for i, got := range []float64{1.5, 1.5 + 0x1p-23, math.NaN()} {
		tally.Add(measure.Judge(ulp.Input{X: [4]float64{float64(i)}}, 0, got, truth))
	}
	fmt.Println(tally.MaxULP(), tally.Misrounded, tally.FaultCases[0].Fault())
	// Output: 0.75 1 unexpected NaN
}
