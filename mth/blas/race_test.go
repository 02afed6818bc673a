//go:build race

package blas_test

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	gonumblas "gonum.org/v1/gonum/blas"

	"github.com/mthintrin/mthintrin/mth/blas"
	"github.com/mthintrin/mthintrin/mth/half"
)

// Each operand is an order×order block, with a gap after each row.
const order, stride = 40, 48

// raceCase is a call, and the elements of its operands that it does and does not touch.
type raceCase struct {
	name          string
	call          func()
	used, avoided []func()
}

func raceCaseOf[T any](name string, used, avoided [][2]int, call func(x [3][]T)) raceCase {
	var operands [3][]T
	for i := range operands {
		operands[i] = make([]T, order*stride)
	}
	writers := func(places [][2]int) (list []func()) {
		for _, place := range places {
			list = append(list, func() { operands[place[0]][place[1]] = *new(T) })
		}
		return list
	}
	return raceCase{name, func() { call(operands) }, writers(used), writers(avoided)}
}

func raceCases() []raceCase {
	var ours blas.Implementation
	const no, yes, upper, left, unit = gonumblas.NoTrans, gonumblas.Trans, gonumblas.Upper, gonumblas.Left, gonumblas.Unit
	const n, ld = order, stride
	const top, gap, diagonal, under = 17, n, 9*ld + 9, 9*ld + 8 // indices in a block
	// A place is an operand and an index.
	inAll, gaps := [][2]int{{0, top}, {1, top}, {2, top}}, [][2]int{{0, gap}, {1, gap}, {2, gap}}
	matrix := func(data []half.Float16) blas.Matrix[half.Float16] {
		return blas.Matrix[half.Float16]{Data: data, Stride: ld}
	}
	return []raceCase{
		raceCaseOf("Dgemm", inAll, gaps, func(x [3][]float64) { ours.Dgemm(yes, no, n, n, n, 1, x[0], ld, x[1], ld, 0, x[2], ld) }),
		raceCaseOf("Ssyr2k", inAll, [][2]int{{2, under}}, func(x [3][]float32) { ours.Ssyr2k(upper, no, n, n, 1, x[0], ld, x[1], ld, 0, x[2], ld) }),
		raceCaseOf("Ztrsm", inAll[:2], [][2]int{{0, diagonal}, {0, under}, {1, gap}}, func(x [3][]complex128) { ours.Ztrsm(left, upper, no, unit, n, n, 1, x[0], ld, x[1], ld) }),
		raceCaseOf("BNNM", inAll, gaps, func(x [3][]uint8) { blas.BNNM(n, n, n, x[0], ld, 0, x[1], ld, 0, x[2], ld, 0, 1) }),
		raceCaseOf("FusedGemm", inAll, gaps, func(x [3][]half.Float16) {
			blas.FusedGemm(blas.Shape{M: n, N: n, K: n}, 1, matrix(x[0]), matrix(x[0]), 1, matrix(x[1]), nil, matrix(x[2]))
		}),
		raceCaseOf("Dgemv", inAll, gaps, func(x [3][]float64) { ours.Dgemv(no, n, n, 1, x[0], ld, x[1], 1, 1, x[2], 1) }),
		raceCaseOf("Dger", inAll, gaps, func(x [3][]float64) { ours.Dger(n, n, 1, x[0], 1, x[1], 1, x[2], ld) }),
		raceCaseOf("Dtrmv", inAll[:2], [][2]int{{0, diagonal}, {0, under}}, func(x [3][]float64) { ours.Dtrmv(upper, no, unit, n, x[0], ld, x[1], 1) }),
		raceCaseOf("Saxpy", [][2]int{{0, top}, {1, ld}}, [][2]int{{1, top}}, func(x [3][]float32) { ours.Saxpy(n, 2, x[0], 1, x[1], ld) }),
		raceCaseOf("Ddot", inAll[:2], gaps, func(x [3][]float64) { ours.Ddot(n, x[0], 1, x[1], 1) }),
		raceCaseOf("Dsymv", inAll, [][2]int{{0, under}, {1, gap}}, func(x [3][]float64) { ours.Dsymv(upper, n, 1, x[0], ld, x[1], 1, 1, x[2], 1) }),
		raceCaseOf("Ssyr2", inAll, [][2]int{{2, under}}, func(x [3][]float32) { ours.Ssyr2(upper, n, 1, x[0], 1, x[1], 1, x[2], ld) }),
		raceCaseOf("Drot", inAll[:2], gaps, func(x [3][]float64) { ours.Drot(n, x[0], 1, x[1], 1, 0, 1) }),
		raceCaseOf("Idamax", inAll[:1], gaps, func(x [3][]float64) { ours.Idamax(n, x[0], 1) }),
		raceCaseOf("Dasum", inAll[:1], gaps, func(x [3][]float64) { ours.Dasum(n, x[0], 1) }),
		raceCaseOf("Zdotc", inAll[:2], nil, func(x [3][]complex128) { ours.Zdotc(ld*n, x[0], 1, x[1], 1) }),
		raceCaseOf("Caxpy", inAll[:2], nil, func(x [3][]complex64) { ours.Caxpy(ld*n, 2, x[0], 1, x[1], 1) }),
		raceCaseOf("Dnrm2", inAll[:1], gaps, func(x [3][]float64) { ours.Dnrm2(n, x[0], 1) }),
		raceCaseOf("Dscal", inAll[:1], gaps, func(x [3][]float64) { ours.Dscal(n, 2, x[0], 1) }),
	}
}

// races reports whether the detector finds a race between a call and a write.
func races(call, write func()) bool {
	before, done := runtime.RaceErrors(), make(chan struct{})
	go func() {
		defer close(done)
		write()
	}()
	call()
	<-done
	return runtime.RaceErrors() > before
}

// TestRaceDetectorSeesTheKernels makes its races in another process, which they fail.
func TestRaceDetectorSeesTheKernels(t *testing.T) {
	if os.Getenv("MAKE_RACES") != "" {
		for _, c := range raceCases() {
			for i, write := range c.used {
				fmt.Printf("%s %d: %v\n", c.name, i, races(c.call, write))
			}
		}
		return
	}
	racer := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	racer.Env = append(os.Environ(), "MAKE_RACES=1", "GORACE=suppress_equal_stacks=0 suppress_equal_addresses=0")
	report, _ := racer.Output()
	for _, c := range raceCases() {
		for i := range c.used {
			if !strings.Contains(string(report), fmt.Sprintf("%s %d: true\n", c.name, i)) {
				t.Errorf("%s: no race was found on operand %d", c.name, i)
			}
		}
	}
}

func TestUnusedElementsAreNoRace(t *testing.T) {
	for _, c := range raceCases() {
		for i, write := range c.avoided {
			if races(c.call, write) {
				t.Errorf("%s: a race on unused element %d", c.name, i)
			}
		}
	}
}
