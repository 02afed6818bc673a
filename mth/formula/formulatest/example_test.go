package formulatest_test

import (
	"testing"

	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/formula/formulatest"
)

func sqrtFormula() formulatest.Formula {
	return formulatest.Formula{Name: "Sqrt", Scalar: mth.Sqrt[float64], To: mth.SqrtTo[float64], Where: mth.SqrtWhere[float64]}
}

// mthgen writes a test like this one, with a call for each formula.
func ExampleCheck() {
	_ = func(t *testing.T) { formulatest.Check(t, sqrtFormula()) }
}
