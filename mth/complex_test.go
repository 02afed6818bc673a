package mth_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/precise"
	"github.com/mthintrin/mthintrin/mth/vec"
)

func messageOf(call func()) (message string) {
	defer func() { message, _ = recover().(string) }()
	call()
	return ""
}

func TestBadCallsWithRealResults(t *testing.T) {
	z, narrow, wide := []complex128{3 + 4i, 1i}, []float32{7, 7}, []float64{7, 7, 7}
	for want, call := range map[string]func(){
		"mth.ComplexAbsTo: the elements of dst are not as wide":        func() { mth.ComplexAbsTo(narrow, z) },
		"precise.ComplexPhaseTo: the elements of dst are not as wide":  func() { precise.ComplexPhaseTo(wide[:1], []complex64{1}) },
		"mth.ComplexAbsTo: the slices differ in length (lengths 3, 2)": func() { mth.ComplexAbsTo(wide, z) },
		"mth.ComplexPhaseTo: a destination overlaps":                   func() { mth.ComplexPhaseTo(unsafe.Slice((*float64)(unsafe.Pointer(&z[0])), 2), z) },
	} {
		if message := messageOf(call); !strings.HasPrefix(message, want) {
			t.Errorf("panicked with %q, want %q", message, want)
		}
	}
	if z[0] != 3+4i || !slices.Equal(narrow, []float32{7, 7}) || !slices.Equal(wide, []float64{7, 7, 7}) {
		t.Error("wrote before it panicked")
	}
}

type (
	impedance complex64
	ohms      float32
)

func TestComplexArraysStayOnTheStack(t *testing.T) {
	var last impedance
	allocations := testing.AllocsPerRun(3, func() {
		z, sizes, v := [3]impedance{2: -4}, [3]ohms{}, [2]complex128{}
		mth.ComplexSqrtTo(z[:], z[:])
		mth.ComplexAbsTo(sizes[:], z[:])
		mth.ComplexPowTo(z[1:2], z[1:2], z[1:2])
		vec.ComplexExp(vec.Precise, &v, &v)
		last = z[2] + impedance(complex(float32(sizes[2]), 0)) + impedance(v[1]) + mth.ComplexExp(z[0])
	})
	if allocations != 0 || last != 4+2i {
		t.Errorf("%v allocations and a sum of %v, want 0 and 4+2i", allocations, last)
	}
}

func ExampleComplexSqrtTo() {
	z := []complex128{complex(-4, 0), complex(-4, math.Copysign(0, -1)), 3 + 4i}
	mth.ComplexSqrtTo(z, z)
	fmt.Println(z)
	// Output: [(0+2i) (0-2i) (2+1i)]
}
