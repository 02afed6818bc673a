//go:build race

package mth_test

import (
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/half"
	"github.com/mthintrin/mthintrin/mth/nn"
	"github.com/mthintrin/mthintrin/mth/precise"
	"github.com/mthintrin/mthintrin/mth/vec"
)

const raceLength = 256

// racyCalls each read or write element 0 of x, in a kernel.
var racyCalls = map[string]func(x, other []float32){
	"To writes":       func(x, other []float32) { mth.ExpTo(x, other) },
	"To reads":        func(x, other []float32) { mth.ExpTo(other, x) },
	"second argument": func(x, other []float32) { mth.AddTo(other, other, x) },
	"third argument":  func(x, other []float32) { mth.FMATo(other, other, other, x) },
	"second result":   func(x, other []float32) { mth.SincosTo(other, x, other) },
	"one value":       func(x, other []float32) { mth.MulScalarTo(x, other, 2) },
	"one value first": func(x, other []float32) { mth.ScalarSubTo(other, 2, x) },
	"Where":           func(x, other []float32) { mth.ExpWhere(x, other, mth.Mask{Bits: []byte{0: 1, 40: 0}}) },
	"Sum":             func(x, _ []float32) { mth.Sum(x) },
	"precise Dot":     func(x, other []float32) { precise.Dot(other, x) },
	"MaxOf":           func(x, _ []float32) { mth.MaxOf(x) },
	"vec":             func(x, other []float32) { vec.Exp(vec.Fast, (*[8]float32)(x), (*[8]float32)(other)) },
	"half":            func(x, _ []float32) { half.FromFloat32To(make([]half.Float16, len(x)), x) },
	"nn":              func(x, other []float32) { nn.GELUTo(x, other) },
	"nn parameters":   func(x, other []float32) { nn.ClampTo(x, other, 0, 1) },
	"Softmax":         func(x, other []float32) { nn.SoftmaxTo(x, other, len(x), 1) },
}

// TestDetectorSeesKernels runs each race in a process of its own, since a race fails its test.
func TestDetectorSeesKernels(t *testing.T) {
	const variable = "MTH_TEST_RACY_CALL"
	if racy := racyCalls[os.Getenv(variable)]; racy != nil {
		x := make([]float32, raceLength)
		var group sync.WaitGroup
		group.Go(func() { racy(x, make([]float32, raceLength)) })
		group.Go(func() { x[0] = 1 })
		group.Wait()
		return
	}
	for name := range racyCalls {
		child := exec.Command(os.Args[0], "-test.run=^TestDetectorSeesKernels$")
		child.Env = append(os.Environ(), variable+"="+name, "GORACE=atexit_sleep_ms=0")
		if output, _ := child.CombinedOutput(); !strings.Contains(string(output), "DATA RACE") {
			t.Errorf("%s: the detector saw no race:\n%s", name, output)
		}
	}
}
