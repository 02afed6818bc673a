package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// commonInMath lists the common functions that Go's math has and that are not exact or a single instruction.
var commonInMath = strings.Fields(`sin cos tan sincos asin acos atan atan2 sinh cosh tanh asinh acosh atanh
	exp exp2 expm1 log log2 log10 log1p pow cbrt hypot erf erfc`)

// common lists the functions that nearly every vector math library has.
var common = slices.Concat(commonInMath, []string{"exp10", "sqrt", "mod"})

// raced lists the functions, other than the special ones, that are raced against the peers.
var raced = slices.Concat(common, strings.Fields(`sinpi cospi tanpi sincospi asinpi acospi atanpi atan2pi exp2m1 log2p1 rsqrt round remainder`))

// special lists the special functions that have peers, with the name that each has
// in MKL, and in the libraries that follow C.
var special = map[string]struct{ mkl, c string }{
	"gamma": {"TGamma", "tgamma"}, "lgamma": {"LGamma", "lgamma"},
	"erfinv": {"ErfInv", "erfinv"}, "erfcinv": {"ErfcInv", "erfcinv"},
	"normcdf": {"CdfNorm", "cdfnorm"}, "norminv": {"CdfNormInv", "cdfnorminv"},
}

// class is the error that a contestant admits to, the strictest first.
type class int

const (
	correctlyRounded class = iota
	oneULP
	fourULP
)

// entry is a routine that a peer may have.
type entry struct {
	peer       string
	class      class
	library    library
	symbol     string
	convention convention
}

// peers is the libraries, with their kernels of one width.
type peers struct {
	vectorBytes            int
	mkl, svml, mvec, sleef library
}

func openPeers(dir string, level isa.Level) (*peers, error) {
	p := &peers{vectorBytes: 32}
	if level.Widest() == isa.V512 {
		p.vectorBytes = 64
	}
	var problems [4]error
	p.mkl, problems[0] = openLibrary(filepath.Join(dir, "lib", p.pick("libmkl_vml_avx2.so.3", "libmkl_vml_avx512.so.3")))
	p.svml, problems[1] = openLibrary(filepath.Join(dir, "lib", "libsvml.so"))
	p.sleef, problems[2] = openLibrary(filepath.Join(dir, "lib", "libsleef.so"))
	p.mvec, problems[3] = openLibrary("libmvec.so.1")
	return p, errors.Join(problems[:]...)
}

func (p *peers) pick(avx2, avx512 string) string {
	if p.vectorBytes == 32 {
		return avx2
	}
	return avx512
}

// entries lists the routines that the peers have for a function.
func (p *peers) entries(f *tables.Function, elem isa.Elem) []entry {
	names, isSpecial := special[f.Name]
	if !isSpecial && !slices.Contains(raced, f.Name) {
		return nil
	}
	name := cmp.Or(map[string]string{"mod": "fmod", "rsqrt": "invsqrt"}[f.Name], names.c, f.Name)
	lanes, single := p.vectorBytes*8/elem.Bits(), [...]string{"f", ""}[elem]
	array, svml, sleef, mvec, mvecArguments := array1, vector1, vector1, vector1, "v"
	switch f.Signature {
	case tables.Binary:
		array, svml, sleef, mvec, mvecArguments = array2, vector2, vector2, vector2, "vv"
	case tables.Pair:
		array, svml, sleef, mvec, mvecArguments = arrayPair, pairRegisters, pairStruct, pairPointers, "vvv"
	}
	mklName := cmp.Or(map[string]string{"log": "Ln", "sincos": "SinCos", "mod": "Fmod", "rsqrt": "InvSqrt"}[f.Name], names.mkl, f.GoName)
	mklSymbol := func(accuracy string) string {
		return fmt.Sprintf("mkl_vml_kernel_%c%s_%s%synn", "sd"[elem], mklName, p.pick("L9", "Z0"), accuracy)
	}
	svmlSymbol := func(accuracy string) string {
		return fmt.Sprintf("__svml_%s%s%d%s_%s", name, single, lanes, accuracy, p.pick("l9", "z0"))
	}
	sleefSymbol := func(accuracy string) string {
		return fmt.Sprintf("Sleef_%s%c%d_%s%s", name, "fd"[elem], lanes, accuracy, p.pick("avx2", "avx512f"))
	}
	svmlPlain := fourULP
	if slices.Contains([]string{"mod", "remainder", "round"}, f.Name) {
		svmlPlain = correctlyRounded // their results are exact
	}
	return slices.DeleteFunc([]entry{
		{"MKL", oneULP, p.mkl, mklSymbol("HA"), array},
		{"MKL", fourULP, p.mkl, mklSymbol("LA"), array},
		{"SVML", correctlyRounded, p.svml, svmlSymbol("_cr"), svml},
		{"SVML", oneULP, p.svml, svmlSymbol("_ha"), svml},
		{"SVML", svmlPlain, p.svml, svmlSymbol(""), svml},
		{"libmvec", fourULP, p.mvec, fmt.Sprintf("_ZGV%sN%d%s_%s%s", p.pick("d", "e"), lanes, mvecArguments, name, single), mvec},
		{"SLEEF", oneULP, p.sleef, sleefSymbol(""), sleef},
		{"SLEEF", oneULP, p.sleef, sleefSymbol("u05"), sleef},
		{"SLEEF", oneULP, p.sleef, sleefSymbol("u10"), sleef},
		{"SLEEF", fourULP, p.sleef, sleefSymbol("u15"), sleef},
		{"SLEEF", fourULP, p.sleef, sleefSymbol("u35"), sleef},
	}, func(e entry) bool { return e.library.find(e.symbol) == nil })
}
