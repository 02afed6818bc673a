package accuracy_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/cmplx"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy"
	"github.com/mthintrin/mthintrin/mth"
)

func ExampleCheck() {
	// In a test file of yours, as func TestExp:
	_ = func(t *testing.T) {
		accuracy.Check(t, accuracy.UnarySlice("exp", mth.ExpTo[float32]), 1)
		accuracy.Check(t, accuracy.Binary("hypot", math.Hypot), 2, accuracy.Range(-100, 100, 10_000))
	}
}

func ExampleMeasure() {
	naive := func(x, y float64) float64 { return math.Sqrt(x*x + y*y) }
	report, err := accuracy.Measure(context.Background(), accuracy.Binary("hypot", naive), accuracy.Values(3, 4, 1, 1, 0x1p600, 0))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report)
	// Output:
	// hypot on float64
	// inputs      3
	// max error   0.4354 ULP
	// mean error  0.2177 ULP
	// misrounded  0 (0%)
	// worst       hypot(0x1p+00, 0x1p+00) = 0x1.6a09e667f3bcdp+00, want 0x1.6a09e667f3bcdp+00: 0.4354 ULP
	// faults      1
	//             hypot(0x1p+600, 0x0p+00) = +Inf, want 0x1p+600: unexpected infinity
}

func ExampleReport_Within() {
	rsqrt := accuracy.Unary("rsqrt", func(x float64) float64 { return 1 / math.Sqrt(x) })
	report, err := accuracy.Measure(context.Background(), rsqrt, accuracy.Range(1, 4, 10_000), accuracy.Specials())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("correctly rounded:", report.Within(0.5))
	fmt.Println("within 2 ULP:", report.Within(2))
	// Output:
	// correctly rounded: false
	// within 2 ULP: true
}

func ExampleFunc_OfLargerPart() {
	// Near the unit circle the real part is tiny, and this loses all of it.
	naive := accuracy.Unary("log", func(z complex128) complex128 { return complex(math.Log(cmplx.Abs(z)), cmplx.Phase(z)) })
	for _, f := range []accuracy.Func{naive, naive.OfLargerPart()} {
		report, err := accuracy.Measure(context.Background(), f, accuracy.Values(0x1p-30, 1))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%.2g ULP\n", report.MaxULP)
	}
	// Output:
	// 9e+15 ULP
	// 0.28 ULP
}
