package clib

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// advSIMDReleases has the functions that each release of glibc added to libmvec on AArch64.
var advSIMDReleases = map[string][]string{
	"GLIBC_2.38": strings.Fields("cos exp log sin"),
	"GLIBC_2.39": strings.Fields("acos asin atan atan2 exp10 exp2 expm1 log10 log1p log2 tan"),
	"GLIBC_2.40": strings.Fields("acosh asinh atanh cbrt cosh erf erfc hypot pow sinh tanh"),
	"GLIBC_2.41": strings.Fields("cospi logp1 sinpi tanpi"),
	"GLIBC_2.42": strings.Fields("acospi asinpi atan2pi atanpi"),
	"GLIBC_2.43": strings.Fields("exp10m1 exp2m1 log10p1 log2p1 rsqrt"),
}

// advSIMDVersion returns the version of one of glibc's names, or "" if it lacks the function.
func advSIMDVersion(function string, fillsHalfRegister bool) string {
	for version, functions := range advSIMDReleases {
		switch {
		case !slices.Contains(functions, function):
		case fillsHalfRegister: // the names for two floats came one release after the first functions
			return max(version, "GLIBC_2.39")
		default:
			return version
		}
	}
	return ""
}

func advSIMDExportsOf(p *build.Project) *exports {
	x := &exports{}
	for _, op := range p.Ops {
		x.addArrayCalls(op)
		if op.Family == tables.Real {
			x.addAdvSIMDLibmvec(op)
			x.addAdvSIMDScalarCalls(op)
		}
	}
	return x
}

// advSIMDLanes returns the lanes of a function's vector forms. Two floats fill half a register.
func advSIMDLanes(op *build.Op) []int {
	if op.Elem == isa.Float32 {
		return []int{2, 4}
	}
	return []int{2}
}

func advSIMDName(op *build.Op, lanes int, scalarName string) string {
	return fmt.Sprintf("_ZGVnN%d%s_%s", lanes, strings.Repeat("v", len(op.Arguments)), scalarName)
}

func (x *exports) addAdvSIMDLibmvec(op *build.Op) {
	e := entryOf(op, isa.V128, inRegisters)
	e.faithful = slices.Contains(exactInLibmvec, op.Name)
	functions := []string{op.Name}
	if op.Name == "log1p" {
		functions = append(functions, "logp1") // its name in C23
	}
	for _, function := range functions {
		for _, lanes := range advSIMDLanes(op) {
			if version := advSIMDVersion(function, lanes < e.lanes()); version != "" {
				x.add(e, advSIMDName(op, lanes, function+floatSuffix(op)), isa.Relaxed, version)
			}
		}
	}
}

func (x *exports) addAdvSIMDScalarCalls(op *build.Op) {
	if !hasScalarCalls(op) {
		return
	}
	scalar, vector := entryOf(op, isa.Scalar, inRegisters), entryOf(op, isa.V128, inRegisters)
	scalar.likeArrays, vector.likeArrays = true, true
	for mode := range isa.NumModes {
		x.add(scalar, scalarName(op, mode), mode, "")
		if hasMixedSizes(op) {
			continue // the header promises no variants
		}
		for _, lanes := range advSIMDLanes(op) {
			x.add(vector, advSIMDName(op, lanes, scalarName(op, mode)), mode, "")
		}
	}
}

// IsVectorFunction reports whether the name is called by AArch64's vector calling convention.
func (s symbol) IsVectorFunction() bool { return strings.HasPrefix(s.Name, "_ZGVn") }

// FillsHalfRegister reports whether a name takes two floats on AArch64. With each
// argument repeated in the upper half, it shares the entry of the name for four.
func (x *exports) FillsHalfRegister(s symbol) bool {
	return strings.HasPrefix(s.Name, "_ZGVnN2") && x.Entries[s.Entry].op.Elem == isa.Float32
}
