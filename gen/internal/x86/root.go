package x86

import (
	"fmt"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

// A 512-bit divider is no faster than a 256-bit one, so a loop may take some of its square
// roots from VRSQRT14, whose y is 1/√x within 2^-14. They have the divider's bits for any such y.
//
// With a g near the root s, s = g + d/(s + g), where d = x - g². Two factors that enclose 1/(s + g)
// thus give two sums that enclose s. Where these round to the same float, so does s. Otherwise the
// divider takes the vector. That holds for about one lane in 2^12 of float32, and in 2^24 of float64.
//
// In float32, y (1/2 ± rootMargin32) serve as the factors, and one such step from x*y gives a g within
// 2^-23. In float64, a step of the third order first brings both y and g within 2^-40.

const (
	// The margins are at least twice the factors' greatest errors.
	rootMargin32, rootMargin64 = 0x1p-14, 0x1p-39
	// From these sizes on, d loses nothing to underflow.
	leastRoot32, leastRoot64 = 0x1p-80, 0x1p-900
)

func (e *emitter) root(v *ir.Value, x *mach.Value) *mach.Value {
	w, t := v.Width, e.trace
	packed, bytes := pick(w, "PS", "PD"), e.bytes(w)
	if !t.EstimatesRoots() || w != e.Widest || !v.Varies {
		return e.unary("VSQRT"+packed, bytes, bytes, x)
	}
	result, isSure := e.estimatedRoot(w, x)
	return t.Define(mach.Vector, mach.Inst{Src: []*mach.Value{result, isSure, x}, Ties: []int{0}, Mem: []int{2}, Emit: func(o mach.Operands) {
		e.roots++
		divide, divided := mach.Label(fmt.Sprint("divide", e.roots)), mach.Label(fmt.Sprint("divided", e.roots))
		argument := e.operand(o.Src[2], bytes)
		e.Branch(o.Src[1], w, mach.AnyClear, divide)
		e.Label(divided)
		e.outOfLine(func() {
			e.Label(divide)
			e.emit("VSQRT"+packed, argument, e.operand(o.Dst, bytes))
			e.Jump(divided)
		})
	}})
}

// estimatedRoot returns √x, and the lanes in which that is sure to be correctly rounded.
func (e *emitter) estimatedRoot(w ir.Width, x *mach.Value) (result, isSure *mach.Value) {
	packed, least, a := pick(w, "PS", "PD"), leastRoot64, vectorArithmetic{e, w}
	if w == 32 {
		least = leastRoot32
	}
	// In the other lanes y is zero and the result about x, which passes the last test only if it is a zero.
	inRange := e.compare("VCMP"+packed, w, floatPredicates[ir.FLessEq], a.number(least), x)
	y := e.orZero(inRange, e.unary("VRSQRT14"+packed, e.bytes(w), e.bytes(w), x))
	result, other := encloseRoot(a, w, x, y, e.orElse(inRange, a.times(x, y), x))
	return result, e.compare("VCMP"+packed, w, floatPredicates[ir.FEqual], result, e.orZero(inRange, other))
}

// arithmetic is on floats of one width, with one rounding each.
type arithmetic[V any] interface {
	number(float64) V
	times(a, b V) V
	plusProduct(c, a, b V) V
	lessProduct(c, a, b V) V
}

// encloseRoot returns the two rounded sums, given y and g = x*y.
func encloseRoot[V any](a arithmetic[V], w ir.Width, x, y, g V) (one, other V) {
	if w == 32 {
		small, large := a.times(y, a.number(0.5-rootMargin32)), a.times(y, a.number(0.5+rootMargin32))
		g = a.plusProduct(g, a.lessProduct(x, g, g), small)
		d := a.lessProduct(x, g, g)
		return a.plusProduct(g, d, small), a.plusProduct(g, d, large)
	}
	// 1/√(1 - r) = 1 + r/2 + 3r²/8 + ...
	r := a.lessProduct(a.number(1), g, y)
	step := a.times(r, a.plusProduct(a.number(0.5), r, a.number(0.375)))
	g, y = a.plusProduct(g, g, step), a.plusProduct(y, y, step)
	twice := a.times(a.lessProduct(x, g, g), y)
	return a.plusProduct(g, twice, a.number(0.5-rootMargin64)), a.plusProduct(g, twice, a.number(0.5+rootMargin64))
}

// vectorArithmetic emits instructions.
type vectorArithmetic struct {
	*emitter
	width ir.Width
}

func (v vectorArithmetic) number(c float64) *mach.Value {
	return v.trace.Constant(v.width, ir.FloatBits(v.width, c))
}

func (v vectorArithmetic) times(a, b *mach.Value) *mach.Value {
	return v.commutative("VMUL"+pick(v.width, "PS", "PD"), v.bytes(v.width), a, b)
}

func (v vectorArithmetic) plusProduct(c, a, b *mach.Value) *mach.Value {
	return v.fused("VFMADD", v.width, a, b, c)
}

func (v vectorArithmetic) lessProduct(c, a, b *mach.Value) *mach.Value {
	return v.fused("VFNMADD", v.width, a, b, c)
}
