package ir

import (
	"math"
	"math/bits"
)

// Arith applies a float operation from FAdd to FMantissa, other than FRound.
// It makes only rewrites that keep every result but a NaN's bits.
func (b *Builder) Arith(op Op, args ...*Value) *Value {
	x, y := args[0], args[len(args)-1]
	one := FloatBits(x.Width, 1)
	switch {
	case op == FNeg && x.Op == FNeg:
		return x.Args[0]
	case op == FAdd && y.Op == FNeg:
		return b.Arith(FSub, x, y.Args[0])
	case op == FAdd && x.Op == FNeg:
		return b.Arith(FSub, y, x.Args[0])
	case op == FSub && y.Op == FNeg:
		return b.Arith(FAdd, x, y.Args[0])
	case op == FMul && y.IsConst(one):
		return x
	case op == FMul && x.IsConst(one):
		return y
	case op == FMul && x.Op == FNeg && y.Op == Const:
		return b.Arith(FMul, x.Args[0], b.Arith(FNeg, y))
	case op == FDiv && y.hasExactReciprocal():
		return b.Arith(FMul, x, b.Float(y.Width, 1/y.float()))
	case op == FMin && !b.haveExtreme(x):
		return b.Select(b.Compare(FLess, x, y), x, y)
	case op == FMax && !b.haveExtreme(x):
		return b.Select(b.Compare(FLess, y, x), x, y)
	case op == FAdd || op == FMul:
		x, y = ordered(x, y)
		return b.lanes(op, x.Width, 0, x, y)
	}
	return b.lanes(op, x.Width, 0, args...)
}

// hasExactReciprocal reports whether v is a constant power of two, far from the ends of the range.
func (v *Value) hasExactReciprocal() bool {
	fraction, exponent := math.Frexp(v.float())
	return v.Op == Const && math.Abs(fraction) == 0.5 && -120 < exponent && exponent < 120
}

// ordered puts the operands of a commutative operation in one order, with a
// constant last.
func ordered(x, y *Value) (first, second *Value) {
	if y.Op != Const && (x.Op == Const || x.ID > y.ID) {
		return y, x
	}
	return x, y
}

// Abs clears the sign bit.
func (b *Builder) Abs(x *Value) *Value { return b.Logic(And, x, b.Const(x.Width, ^x.Width.Sign())) }

// IsMagnitude reports whether v clears the sign of a float.
func (v *Value) IsMagnitude() bool {
	return v.Op == And && v.Width > 16 && v.Args[1].IsConst(v.Width.Sign()-1)
}

// Round rounds to an integer, keeping the sign of x.
func (b *Builder) Round(direction Rounding, x *Value) *Value {
	if b.Features.Round {
		return b.lanes(FRound, x.Width, uint64(direction), x)
	}
	w := x.Width
	// From this size on every float is an integer, so adding it rounds.
	integral := b.Float(w, 0x1p52)
	if w == 32 {
		integral = b.Float(w, 0x1p23)
	}
	size, sign := b.Abs(x), b.Logic(And, x, b.Const(w, w.Sign()))
	shift := b.Select(b.Compare(FLess, size, integral), integral, b.Const(w, 0))
	nearest := b.Arith(FSub, b.Arith(FAdd, size, shift), shift)
	oneIf := func(c *Value) *Value { return b.Select(c, b.Float(w, 1), b.Const(w, 0)) }
	signed := b.Logic(Or, nearest, sign)
	switch direction {
	case Down:
		return b.Arith(FSub, signed, oneIf(b.Compare(FLess, x, signed)))
	case Up:
		return b.Logic(Or, b.Arith(FAdd, signed, oneIf(b.Compare(FLess, signed, x))), sign)
	case ToZero:
		return b.Logic(Or, b.Arith(FSub, nearest, oneIf(b.Compare(FLess, size, nearest))), sign)
	}
	return signed
}

// Logic applies an integer operation from Add to Xor.
func (b *Builder) Logic(op Op, x, y *Value) *Value {
	w := x.Width
	if b.promotes(w) {
		return b.Resize(b.Logic(op, b.loose(x), b.loose(y)), false, w)
	}
	if op != Sub && op != AndNot {
		x, y = ordered(x, y)
	}
	if y.Op != Const || x.Op == Const {
		return b.lanes(op, w, 0, x, y)
	}
	switch {
	case op == Sub:
		return b.Logic(Add, x, b.Const(w, -y.Imm))
	case op == AndNot:
		return b.Logic(And, x, b.Const(w, ^y.Imm))
	case op == And && y.Imm == 0:
		return y
	case op == And && possibleBits(x)&^y.Imm == 0, op != And && y.Imm == 0:
		return x
	case op == Xor && y.Imm == w.Sign() && x.Op == Add && x.Args[1].Op == Const:
		return b.Logic(Add, x, y)
	case x.Op == op && x.Args[1].Op == Const:
		return b.Logic(op, x.Args[0], b.Logic(op, x.Args[1], y))
	}
	return b.lanes(op, w, 0, x, y)
}

// possibleBits returns the bits that may be set in x.
func possibleBits(x *Value) uint64 {
	switch x.Op {
	case Const:
		return x.Imm
	case And:
		return possibleBits(x.Args[0]) & possibleBits(x.Args[1])
	case ZeroExtend:
		return x.Args[0].Width.Ones()
	case Shr:
		return possibleBits(x.Args[0]) >> x.Imm
	case Shl:
		return possibleBits(x.Args[0]) << x.Imm & x.Width.Ones()
	}
	return x.Width.Ones()
}

// Shift applies Shl, Shr or Sar. As in Go, a count may exceed the width.
func (b *Builder) Shift(op Op, x *Value, count uint64) *Value {
	w := x.Width
	switch {
	case count == 0:
		return x
	case b.promotes(w) && op == Shl:
		return b.Resize(b.Shift(op, b.loose(x), count), false, w)
	case b.promotes(w):
		return b.Resize(b.Shift(op, b.Resize(x, op == Sar, 32), count), false, w)
	case count >= uint64(w) && op == Sar:
		return b.Shift(Sar, x, uint64(w)-1)
	case count >= uint64(w):
		return b.Const(w, 0)
	case op == Sar && w == 64 && !b.Sar64:
		biased := b.Shift(Shr, b.Logic(Xor, x, b.Const(w, w.Sign())), count)
		return b.Logic(Sub, biased, b.Const(w, w.Sign()>>count))
	}
	return b.lanes(op, w, count, x)
}

// Multiply returns the low bits of the product of two integers.
func (b *Builder) Multiply(x, y *Value) *Value {
	const cheapFactorBits = 4
	w := x.Width
	x, y = ordered(x, y)
	switch {
	case w == 16:
		return b.Short(MulShort, x, y)
	case b.promotes(w):
		return b.Resize(b.Multiply(b.loose(x), b.loose(y)), false, w)
	case y.Op == Const && bits.OnesCount64((y.Imm^3*y.Imm)&w.Ones()) <= cheapFactorBits:
		return b.shiftAndAdd(x, y.Imm)
	case w == 32:
		return b.lanes(Mul, w, 0, x, y)
	}
	crossed := b.Const(w, 0)
	for _, pair := range [][2]*Value{{x, y}, {y, x}} {
		if !pair[0].Fits(32) {
			crossed = b.Logic(Add, crossed, b.lanes(MulHalves, w, 0, b.Shift(Shr, pair[0], 32), pair[1]))
		}
	}
	return b.Logic(Add, b.lanes(MulHalves, w, 0, x, y), b.Shift(Shl, crossed, 32))
}

// shiftAndAdd multiplies by a constant, with one term for each bit of factor ^ 3*factor.
func (b *Builder) shiftAndAdd(x *Value, factor uint64) *Value {
	sum := b.Const(x.Width, 0)
	for shift := uint64(0); factor != 0; shift, factor = shift+1, factor>>1 {
		switch factor & 3 {
		case 1:
			sum = b.Logic(Add, sum, b.Shift(Shl, x, shift))
		case 3:
			sum = b.Logic(Sub, sum, b.Shift(Shl, x, shift))
			factor++
		}
	}
	return sum
}
