package dispatch_test

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/dispatch"
	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/precise"
	"github.com/mthintrin/mthintrin/mth/relaxed"
	"github.com/mthintrin/mthintrin/mth/vec"
)

func Example() {
	fmt.Println(dispatch.Supported()[0], slices.Contains(dispatch.Supported(), dispatch.Active()))
	// Output: generic true
}

func ExampleBindings() {
	for b := range dispatch.Bindings() {
		if b.Function == "exp" && b.Type == "ds" && b.Mode == dispatch.Precise {
			fmt.Println(strings.TrimRight(strings.Split(b.Kernel, "_")[0], "0123456789"))
			break
		}
	}
	// Output: ExpPrecise
}

// The variables are read at init, so each case needs a process of its own.
func TestMain(m *testing.M) {
	if os.Getenv("MTH_TEST_CHILD") == "" {
		os.Exit(m.Run())
	}
	x, loose, exact := make([]float64, 500), make([]float64, 500), make([]float64, 500)
	for i := range x {
		x[i] = float64(i) / 7
	}
	relaxed.ExpTo(loose, x)
	precise.ExpTo(exact, x)
	vec.ExpMasked(vec.Fast, new([4]float32), new([4]float32), 1)
	fmt.Println("level", dispatch.Active(), "equal", slices.Equal(loose, exact), "exp", mth.Exp(0.0))
	if err := dispatch.WriteStats(os.Stdout); err != nil {
		os.Exit(1)
	}
}

func child(variables ...string) (string, error) {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append([]string{"MTH_TEST_CHILD=1"}, variables...)
	output, err := cmd.CombinedOutput()
	return strings.Join(strings.Fields(string(output)), " "), err
}

func TestEnvironment(t *testing.T) {
	levels := dispatch.Supported()
	best := levels[len(levels)-1].String()
	const generic, ran = "MTH_I_ARCH=generic ", "level generic equal false exp 1"
	cases := map[string]string{
		"":                                      "level " + best + " equal false exp 1",
		"MTH_I_RELAXED=precise":                 "level " + best + " equal true exp 1",
		generic + "MTH_I_OVERRIDE=exp+dv2:r=p":  "level generic equal true exp 1",
		generic + "MTH_I_OVERRIDE=exp+dv2m:r=p": ran,
		generic + "MTH_I_FAST=x":                `mthintrin: ignoring MTH_I_FAST="x": not one of [fast relaxed precise sleef] ` + ran,
		generic + "MTH_I_STATS=1":               ran + " mthintrin: calls by function, at level generic exp 4",
		generic + "MTH_I_STATS=2":               ran + " mthintrin: calls by type, at level generic ds 1 dv2 2 sv4m 1",
		generic + "MTH_I_STATS=4": ran + " mthintrin: calls by kernel, at level generic" +
			" ExpFast32_generic 1 ExpFast64_generic 1 ExpPrecise64_generic 1 ExpRelaxed64_generic 1",
		generic + "MTH_I_DEBUG=2 MTH_I_OVERRIDE=exp+ss:f=p": "mthintrin: override exp ss: fast = precise " + ran,
	}
	for _, level := range levels {
		cases["MTH_I_ARCH="+level.String()] = "level " + level.String() + " equal false exp 1"
	}
	for variables, want := range cases {
		if got, err := child(strings.Fields(variables)...); got != want || err != nil {
			t.Errorf("%s: %q (%v), want %q", variables, got, err, want)
		}
	}
}

func TestDebugPrintsTheResolvedTable(t *testing.T) {
	got, err := child("MTH_I_ARCH=generic", "MTH_I_DEBUG=1", "MTH_I_FAST=relaxed")
	for _, want := range []string{"mthintrin: level generic", "fast calls use the relaxed column", "exp dv2m fast: ExpRelaxed64_generic"} {
		if !strings.Contains(got, want) || err != nil {
			t.Errorf("%.300q (%v) lacks %q", got, err, want)
		}
	}
}

func TestUnservableCallNamesItself(t *testing.T) {
	const want = "__math_dispatch_error: no kernel for exp on type dv2 in precise mode at level generic"
	if got, err := child("MTH_I_ARCH=generic", "MTH_I_PRECISE=sleef"); err == nil || !strings.Contains(got, want) {
		t.Errorf("%.300q (%v), want a panic with %q", got, err, want)
	}
}
