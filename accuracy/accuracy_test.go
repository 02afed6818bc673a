package accuracy_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/cmplx"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/precise"
)

// TestMain leaves the examples out where MPFR or MPC is missing, as they cannot skip.
func TestMain(m *testing.M) {
	flag.Parse()
	_, err := accuracy.Measure(context.Background(), accuracy.Unary("sqrt", cmplx.Sqrt), accuracy.Values(1, 0))
	if err == nil {
		_, err = accuracy.Measure(context.Background(), accuracy.Unary("abs", math.Abs), accuracy.Values(1))
	}
	if errors.Is(err, accuracy.ErrNoMPFR) && os.Getenv("CI") != "true" {
		fmt.Println("skipping the examples:", err)
		if err := flag.Set("test.skip", "^Example"); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// recorder notes that Check found a broken bound, without failing the test.
type recorder struct {
	*testing.T
	complaint string
}

func (r *recorder) Errorf(format string, args ...any) { r.complaint = fmt.Sprintf(format, args...) }

func measure(t *testing.T, f accuracy.Func, inputs ...accuracy.Inputs) accuracy.Report {
	t.Helper()
	return accuracy.Check(&recorder{T: t}, f, 1, inputs...)
}

func TestCorrectFunctionsPass(t *testing.T) {
	type celsius float32
	inputs := []accuracy.Inputs{accuracy.Specials(), accuracy.Domain(2000), accuracy.RandomBits(500)}
	accuracy.Check(t, accuracy.Unary("SQRT", math.Sqrt), 0.5)
	for _, f := range []accuracy.Func{
		accuracy.Unary("Trunc", math.Trunc),
		accuracy.Unary("aint", math.Trunc),
		accuracy.Unary("RoundToEven", math.RoundToEven),
		accuracy.Binary("div", func(x, y celsius) celsius { return x / y }),
		accuracy.UnarySlice("exp", precise.ExpTo[float32]),
		accuracy.BinarySlice("sub", func(dst, x, y []float64) {
			for i := range dst {
				dst[i] = x[i] - y[i]
			}
		}),
	} {
		accuracy.Check(t, f, 0.5, inputs...)
	}
}

func TestPlantedFaults(t *testing.T) {
	t.Run("float32", plantFaults[float32])
	t.Run("float64", plantFaults[float64])
}

func plantFaults[T float32 | float64](t *testing.T) {
	var above1, normal, large T = 1 + 0x1p-23, 0x1p-126, math.MaxFloat32
	if largest := math.MaxFloat64; reflect.TypeFor[T]().Bits() == 64 {
		above1, normal, large = 1+0x1p-52, T(math.Ldexp(1, -1022)), T(largest)
	}
	for _, plant := range []struct {
		name  string
		where func(x, y T) bool
		value float64
		fault string
	}{
		{"one ULP off", func(x, _ T) bool { return x == 0 }, float64(above1), ""},
		{"flushed subnormal", func(_, y T) bool { return y < normal }, 0, ""},
		{"NaN", func(x, _ T) bool { return x == 2 }, math.NaN(), "unexpected NaN"},
		{"lost NaN", func(x, _ T) bool { return math.IsNaN(float64(x)) }, 1, "missing NaN"},
		{"wrong zero", func(_, y T) bool { return y == 0 }, math.Copysign(0, -1), "zero of the wrong sign"},
		{"early overflow", func(_, y T) bool { return y > large*0.999 }, math.Inf(1), "unexpected infinity"},
		{"no overflow", func(_, y T) bool { return y > large }, float64(large), "missing infinity"},
	} {
		t.Run(plant.name, func(t *testing.T) {
			exp := func(x T) T {
				if y := precise.Exp(x); !plant.where(x, y) {
					return y
				}
				return T(plant.value)
			}
			r := &recorder{T: t}
			report := accuracy.Check(r, accuracy.Unary("exp", exp), 1, accuracy.Specials())
			found := report.Worst[0]
			if report.Faults > 0 {
				found = report.FaultCases[0]
			}
			if x := T(found.Args[0]); found.Fault != plant.fault || !plant.where(x, precise.Exp(x)) {
				t.Errorf("found %+v", found)
			}
			if !strings.Contains(r.complaint, fmt.Sprintf("exp(%x)", found.Args[0])) {
				t.Errorf("Check said %q", r.complaint)
			}
			if plant.fault != "" && (report.MaxULP > 0.5 || report.Misrounded > 0) {
				t.Errorf("faults were not counted apart: %v", report)
			}
		})
	}
}

func TestOneWrongResultAmongMany(t *testing.T) {
	const n = 5000
	calls := 0
	report := measure(t, accuracy.Unary("floor", func(x float64) float64 {
		if calls++; calls == n-1 {
			return math.Nextafter(math.Floor(x), 100)
		}
		return math.Floor(x)
	}), accuracy.Range(2, 9, n))
	if report.Inputs != n || report.MaxULP != 1 || report.MeanULP != 1.0/n || report.Misrounded != 1.0/n || report.Within(1) || !report.Within(1.01) {
		t.Error(report)
	}
}

func TestFindsThatGoExpOverflowsEarly(t *testing.T) {
	if runtime.GOARCH != "amd64" || !math.IsInf(math.Exp(709.5), 1) {
		t.Skip("this math.Exp does not have the fault")
	}
	report := measure(t, accuracy.Unary("exp", math.Exp))
	if report.Faults == 0 || report.FaultCases[0].Fault != "unexpected infinity" || int(report.FaultCases[0].Args[0]) != 709 {
		t.Error(report)
	}
}

func TestSeedDecidesTheReport(t *testing.T) {
	f, inputs := accuracy.UnarySlice("exp", mth.ExpTo[float64]), accuracy.Range(-5, 5, 5000)
	first, again, other := measure(t, f, inputs), measure(t, f, inputs), measure(t, f, inputs.Seed(2))
	if first.MeanULP != again.MeanULP || first.String() != again.String() || first.String() == other.String() {
		t.Errorf("%v\n%v\n%v", first, again, other)
	}
}

func TestRangesStayInside(t *testing.T) {
	for _, v := range [][2]float64{{0.1, 0.3}, {-math.MaxFloat64, math.MaxFloat64}, {math.Inf(-1), -1}, {0, 1e30}, {2, 2}} {
		report := measure(t, accuracy.Binary("add", func(x, y float32) float32 {
			if !(v[0] <= float64(x) && float64(x) <= v[1] && 5 <= y && y <= 6) {
				t.Fatalf("range %v gave %v, %v", v, x, y)
			}
			return x + y
		}), accuracy.Range2(v[0], v[1], 5, 6, 1000))
		if report.Inputs != 1000 {
			t.Error(report)
		}
	}
}

func TestErrors(t *testing.T) {
	sqrt := accuracy.Unary("sqrt", math.Sqrt)
	measure(t, sqrt, accuracy.Values(1))
	path := filepath.Join(t.TempDir(), "cases.txt")
	if err := os.WriteFile(path, []byte("x\n1\n2\nthree\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		f      accuracy.Func
		inputs accuracy.Inputs
		want   string
		tried  int64
	}{
		{accuracy.Unary("cosine", math.Cos), accuracy.Specials(), "cos, cosh", 0},
		{accuracy.Unary("pow", math.Cos), accuracy.Specials(), "no known function", 0},
		{accuracy.Func{}, accuracy.Specials(), "empty", 0},
		{sqrt, accuracy.Inputs{}, "no inputs", 0},
		{sqrt, accuracy.Range(2, 1, 10), "no float64 lies in the range", 0},
		{sqrt, accuracy.Range2(1, 2, 1, 2, 10), "sqrt takes 1", 0},
		{sqrt, accuracy.RandomBits(-1), "-1", 0},
		{sqrt, accuracy.EveryFloat32(), "float32 functions of one argument", 0},
		{sqrt, accuracy.File(path), "cases.txt:4:", 2},
		{sqrt, accuracy.File(path + "x"), "cases.txtx", 0},
		{accuracy.Binary("pow", math.Pow), accuracy.Values(1, 2, 3), "pairs", 0},
	} {
		report, err := accuracy.Measure(t.Context(), c.f, c.inputs)
		if err == nil || !strings.Contains(err.Error(), c.want) || report.Inputs != c.tried {
			t.Errorf("got %v after %d inputs, want %q after %d", err, report.Inputs, c.want, c.tried)
		}
	}
}

func TestCancellingKeepsWhatIsDone(t *testing.T) {
	measure(t, accuracy.Unary("abs", math.Abs), accuracy.Values(1))
	for _, inputs := range []accuracy.Inputs{accuracy.RandomBits(math.MaxInt), accuracy.EveryFloat32()} {
		ctx, cancel := context.WithCancel(t.Context())
		report, err := accuracy.Measure(ctx, accuracy.UnarySlice("exp", func(dst, x []float32) {
			mth.ExpTo(dst, x)
			cancel()
		}), inputs)
		if !errors.Is(err, context.Canceled) || !report.Within(1) {
			t.Errorf("%v: %v", err, report)
		}
	}
}

// A fault in a slice function's tail may hit an input that it gets right elsewhere.
func TestOneInputWithTwoResults(t *testing.T) {
	wrongTail := func(dst, x []float64) {
		for i, v := range x {
			dst[i] = math.Sqrt(v)
		}
		dst[len(dst)-1] *= 2
	}
	report := measure(t, accuracy.UnarySlice("sqrt", wrongTail), accuracy.Values(2, 2, 2, 2, 2))
	if report.MaxULP < 1e15 {
		t.Errorf("%v ULP, want the error of the doubled result", report.MaxULP)
	}
}
