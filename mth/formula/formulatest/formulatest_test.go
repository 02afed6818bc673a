package formulatest_test

import (
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/formula/formulatest"
)

// faults spoils a formula's calls. Each key is part of the message that Check must fail with.
var faults = map[string]func(*formulatest.Formula){
	"To: result 0": func(f *formulatest.Formula) {
		f.To = func(dst, x []float64) {
			if mth.SqrtTo(dst, x); len(dst) > 100 {
				dst[100] = math.Nextafter(dst[100], 0)
			}
		}
	},
	"Where: result 0": func(f *formulatest.Formula) { f.Where = func(dst, x []float64, _ mth.Mask) { mth.SqrtTo(dst, x) } },
	"Sum: the total":  func(f *formulatest.Formula) { f.Sum = func(x []float64) float64 { return mth.Sum(x) } },
	"To does not panic": func(f *formulatest.Formula) {
		f.Scalar = func(x float64) float64 {
			if x < 0 {
				panic("negative")
			}
			return math.Sqrt(x)
		}
	},
}

// A failure cannot be caught, so the test runs itself again for each fault.
func TestCheckFindsFaults(t *testing.T) {
	const variable = "FORMULATEST_FAULT"
	f := sqrtFormula()
	if spoil := faults[os.Getenv(variable)]; spoil != nil {
		spoil(&f)
		formulatest.Check(t, f)
		return
	}
	formulatest.Check(t, f)
	for message := range faults {
		cmd := exec.Command(os.Args[0], "-test.run", t.Name())
		cmd.Env = append(os.Environ(), variable+"="+message)
		if output, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(output), message) {
			t.Errorf("Check did not fail with %q:\n%s", message, output)
		}
	}
}
