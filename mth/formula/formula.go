// Package formula runs the kernels that the command mthgen makes of users' own
// functions. Only generated code should call it. docs/formulas.md is the manual.
//
// Users keep generated code for as long as they like, so nothing that this
// package exports may change or go away.
package formula

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/mth"
)

// Version1 is named by generated code, which therefore fails to compile with a library that is too old for it.
const Version1 = true

// Job is the argument of a kernel.
type Job = abi.FormulaJob

// Kernel is the assembly of a formula for some levels.
type Kernel struct {
	// Levels holds their names, with spaces between.
	Levels string
	// Lanes and Block are the elements of one vector, and of one pass of the main loop.
	Lanes, Block int
	Run          func(*Job)
}

// Spec describes a formula at one choice of its type arguments.
type Spec struct {
	// Kernels are those of the architecture being built for.
	Kernels []Kernel
	// Results counts the columns that are written, which come first.
	Results int
	// Widths holds the bytes of one number of each column, as the kernels take it.
	Widths []int
	// Uniforms are the parameters and package variables that are the same for all elements.
	Uniforms []Uniform
	// Mirrors holds what Alike says of each type that the Go loop sees through a copy of its declaration.
	Mirrors []bool
}

// Formula is a Spec that is bound to the active level.
type Formula struct {
	spec Spec
	// kernel is nil if the Go loop computes all elements.
	kernel *Kernel
	// reads counts the paths of all uniforms.
	reads int
}

// New chooses the kernel that serves a formula.
//
// The Go loop gives the same bits as a kernel, and takes its place whenever that would
// hide something: from the race detector, or from the settings that count calls
// and choose their kernels. It also does if a uniform's type has changed.
func New(spec Spec) *Formula {
	f := &Formula{spec: spec}
	usable := bind.AsInTables && !abi.RaceEnabled
	for _, uniform := range spec.Uniforms {
		f.reads += len(uniform.paths)
		usable = usable && !uniform.changed
	}
	for i, kernel := range spec.Kernels {
		if usable && slices.Contains(strings.Fields(kernel.Levels), bind.Level().String()) {
			f.kernel = &spec.Kernels[i]
		}
	}
	return f
}

// Wide returns 0 if T is a float32, and 1 if it is a float64.
func Wide[T mth.Float]() int {
	if abi.Narrow[T]() {
		return 0
	}
	return 1
}

// Run computes the elements that mask selects. It calls loop for those that the
// kernel leaves to Go, and starts its panics with name.
//
// addresses starts with that of each uniform, and is the call's scratch space after that:
// one entry, then one for each path of a uniform, then one for each number of a column.
// It must be on the caller's stack, as the columns may be.
func (f *Formula) Run(name string, columns []Column, addresses []unsafe.Pointer, mask mth.Mask, loop func(from, to int)) {
	if slices.Contains(f.spec.Mirrors, false) {
		panic(name + ": a type from another package has changed since mthgen ran; run go generate")
	}
	n := Len(name, columns)
	checkCovers(name, mask, n)
	f.checkDestinations(name, columns, addresses, mask, n)
	c := call{kernel: f.kernel, columns: columns, results: f.spec.Results, mask: mask, loop: loop}
	if f.kernel == nil || !f.fits(columns) {
		c.runInGo(n)
		return
	}
	space := addresses[len(f.spec.Uniforms):]
	c.memories, c.operands = space[:1+f.reads], space[1+f.reads:]
	f.locate(c.memories, addresses)
	c.run(n)
}

// fits reports whether the columns' types have the sizes that they had when mthgen ran.
func (f *Formula) fits(columns []Column) bool {
	for i := range columns {
		if c := &columns[i]; !c.isMask && c.size != c.numbers*f.spec.Widths[i] {
			return false
		}
	}
	return true
}

// locate finds the memory that the kernel reads.
func (f *Formula) locate(memories, uniforms []unsafe.Pointer) {
	memories[0] = anchor
	next := 1
	for i, uniform := range f.spec.Uniforms {
		for _, p := range uniform.paths {
			memories[next] = hide(p.follow(uniforms[i]))
			next++
		}
	}
}

// hide lets a pointer be stored in a call's scratch space without escaping to the heap.
func hide(p unsafe.Pointer) unsafe.Pointer { return unsafe.Pointer(abi.Hide((*byte)(p))) }
