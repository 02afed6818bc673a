package ir

import "math"

// fold evaluates an operation whose arguments are all constant.
func fold(v *Value) (bits uint64, ok bool) {
	for _, arg := range v.Args {
		if arg.Op != Const {
			return 0, false
		}
	}
	a, b := v.Args[0], v.Args[len(v.Args)-1]
	x, y := a.float(), b.float()
	// Computing float32 in float64 and narrowing rounds right for these operations.
	switch v.Op {
	case FAdd:
		return FloatBits(v.Width, x+y), true
	case FSub:
		return FloatBits(v.Width, x-y), true
	case FMul:
		return FloatBits(v.Width, x*y), true
	case FDiv:
		return FloatBits(v.Width, x/y), true
	case FSqrt:
		return FloatBits(v.Width, math.Sqrt(x)), true
	case FResize:
		return FloatBits(v.Width, x), true
	case IntToFloat:
		return FloatBits(v.Width, float64(a.Signed())), true
	case FNeg:
		return a.Imm ^ a.Width.Sign(), true
	case ZeroExtend, Truncate:
		return a.Imm, true
	case SignExtend:
		return uint64(a.Signed()), true
	case MulShort, Mul:
		return a.Imm * b.Imm, true
	case MulHalves:
		return uint64(uint32(a.Imm)) * uint64(uint32(b.Imm)), true
	case Add:
		return a.Imm + b.Imm, true
	case Sub:
		return a.Imm - b.Imm, true
	case And:
		return a.Imm & b.Imm, true
	case AndNot:
		return a.Imm &^ b.Imm, true
	case Or:
		return a.Imm | b.Imm, true
	case Xor:
		return a.Imm ^ b.Imm, true
	case Shl:
		return a.Imm << v.Imm, true
	case Shr:
		return a.Imm >> v.Imm, true
	case Sar:
		return uint64(a.Signed() >> v.Imm), true
	case FLess:
		return bit(x < y), true
	case FLessEq:
		return bit(x <= y), true
	case FEqual:
		return bit(x == y), true
	case Less:
		return bit(a.Signed() < b.Signed()), true
	case LessUnsigned:
		return bit(a.Imm < b.Imm), true
	case Equal:
		return bit(a.Imm == b.Imm), true
	case Negative:
		return bit(a.Signed() < 0), true
	case MaskNot:
		return a.Imm ^ 1, true
	}
	return 0, false
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

func (v *Value) float() float64 {
	if v.Width == 32 {
		return float64(math.Float32frombits(uint32(v.Imm)))
	}
	return math.Float64frombits(v.Imm)
}

// Signed returns a constant's bits as a signed integer.
func (v *Value) Signed() int64 { return int64(v.Imm<<(64-v.Width)) >> (64 - v.Width) }
