// Package formulatest runs the tests that the command mthgen writes. Only generated code should call it.
//
// Users keep generated code for as long as they like, so nothing that this
// package exports may change or go away.
package formulatest

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/mthintrin/mthintrin/internal/digest"
)

// CheckSource fails if the declarations with these names have been edited since mthgen took their digest.
func CheckSource(t *testing.T, want string, names ...string) {
	t.Helper()
	t.Run("source", func(t *testing.T) {
		if sources, _ := filepath.Glob("mth_kernels.go"); sources == nil {
			t.Skip("the test does not run in its package's directory")
		}
		got, err := digest.Of(os.DirFS("."), names)
		if err != nil {
			t.Fatal(err)
		}
		if got != want {
			t.Error("a formula, or something that it uses, has changed since mthgen ran; run go generate")
		}
	})
}

// Formula is a scalar function and the calls that were made of it. They may have any types that mthgen takes.
type Formula struct {
	Name string
	// Scalar gives the bits that the calls must give. Its loops call Spend.
	Scalar any
	// Sum may be nil.
	To, Where, Sum any
	// IsMethod is set if the first parameter of all four is the receiver.
	IsMethod bool
}

// trials returns how many sets of uniforms are tried, each with other columns.
func trials() uint64 {
	if testing.Short() {
		return uint64(numFlavours)
	}
	return 2 * uint64(numFlavours)
}

// Check compares the calls with the scalar function, at the active level, on seeded random and special inputs.
// It leaves out the elements for which that function panics or does not end, but for one that must make To panic.
func Check(t *testing.T, f Formula) {
	t.Helper()
	t.Run(f.Name, func(t *testing.T) {
		compared := 0
		for seed := range trials() {
			tr := newTrial(t, f, source{rand.New(rand.NewPCG(seed, 1)), flavour(seed) % numFlavours})
			compared += tr.run()
		}
		if compared == 0 {
			t.Skip("the formula panics, or does not end, on all the random inputs")
		}
	})
}

// passesPerElement is how many passes of its loops the scalar function gets.
const passesPerElement = 10_000

var passesLeft atomic.Int64

type endless struct{}

// Spend counts one pass of a loop in a Formula's Scalar, and ends a call that has had too many.
func Spend() {
	if passesLeft.Add(-1) < 0 {
		panic(endless{})
	}
}
