package front

import (
	"go/token"
	"go/types"
	"math"
	"math/bits"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

var integerOperators = map[token.Token]ir.Op{
	token.ADD: ir.Add, token.SUB: ir.Sub, token.AND: ir.And, token.AND_NOT: ir.AndNot, token.OR: ir.Or, token.XOR: ir.Xor,
}

func (f *frame) integerOperator(operator token.Token, x, y value) value {
	if f.isNarrow(x.kind) {
		f.giveUp(f.overflows(operator, x.node, y.node))
	}
	switch operator {
	case token.MUL:
		return x.with(f.b.Multiply(x.node, y.node))
	case token.SHL, token.SHR:
		return f.shift(operator, x, y)
	case token.QUO:
		return f.quotient(x, y)
	case token.REM:
		return x.with(f.b.Logic(ir.Sub, x.node, f.b.Multiply(f.quotient(x, y).node, y.node)))
	}
	return x.with(f.b.Logic(integerOperators[operator], x.node, y.node))
}

// overflows returns the lanes in which an operation on narrow ints leaves 32 bits.
func (f *frame) overflows(operator token.Token, x, y *ir.Value) *ir.Value {
	b := f.b
	if x.Op == ir.Const && (operator == token.MUL || operator == token.ADD) {
		x, y = y, x
	}
	outside := func(low, high int64) *ir.Value {
		lanes := b.Bool(false)
		if low > math.MinInt32 {
			lanes = b.Compare(ir.Less, x, b.Const(32, uint64(low)))
		}
		if high < math.MaxInt32 {
			lanes = b.Either(lanes, b.Compare(ir.Less, b.Const(32, uint64(high)), x))
		}
		return lanes
	}
	known, n := y.Op == ir.Const, y.Signed()
	switch {
	case operator == token.ADD && known:
		return outside(math.MinInt32-n, math.MaxInt32-n)
	case operator == token.SUB && known:
		return outside(math.MinInt32+n, math.MaxInt32+n)
	case operator == token.ADD || operator == token.SUB:
		// The result lies on the wrong side of x for the sign of y.
		result, negative := b.Logic(integerOperators[operator], x, y), b.Compare(ir.Less, y, b.Const(32, 0))
		moved := b.Compare(ir.Less, result, x)
		if operator == token.SUB {
			moved = b.Compare(ir.Less, x, result)
		}
		return b.Select(negative, b.Not(moved), moved)
	case operator == token.MUL && known:
		largest := math.MaxInt32 / max(1, n, -n)
		return outside(-largest, largest)
	case operator == token.SHL && known && y.Imm < 31:
		return outside(math.MinInt32>>n, math.MaxInt32>>n)
	case operator == token.MUL, operator == token.SHL, operator == token.QUO && (!known || n == -1):
		panic(needsWideInt{})
	}
	return b.Bool(false)
}

func (f *frame) shift(operator token.Token, x, count value) value {
	b := f.b
	if isFloat(count.kind) { // an untyped constant, such as 2.0
		count = f.convert(count, types.Uint64)
	}
	node := b.Resize(count.node, isSigned(count.kind), max(32, count.node.Width))
	if isSigned(count.kind) {
		f.giveUp(b.Compare(ir.Less, node, b.Const(node.Width, 0)))
	}
	op, name := ir.Shl, "ShiftLeft"
	if operator == token.SHR {
		if op, name = ir.Shr, "ShiftRight"; isSigned(x.kind) {
			op = ir.Sar
		}
	}
	if node.Op == ir.Const {
		return x.with(b.Shift(op, x.node, node.Imm))
	}
	all := b.Const(node.Width, 64)
	node = b.Select(b.Compare(ir.LessUnsigned, node, all), node, all)
	return f.helper(name, x, value{node: b.Resize(node, false, 32), kind: types.Uint32})
}

func (f *frame) quotient(x, y value) value {
	b, w, signed := f.b, x.node.Width, isSigned(x.kind)
	f.giveUp(f.isZero(y.node))
	switch divisor := y.node; {
	case divisor.Op != ir.Const:
	case x.node.Op == ir.Const && signed:
		return x.with(b.Const(w, uint64(x.node.Signed()/divisor.Signed())))
	case x.node.Op == ir.Const:
		return x.with(b.Const(w, x.node.Imm/divisor.Imm))
	case bits.OnesCount64(divisor.Imm) == 1 && !signed:
		return x.with(b.Shift(ir.Shr, x.node, uint64(bits.TrailingZeros64(divisor.Imm))))
	case bits.OnesCount64(divisor.Imm) == 1 && divisor.Signed() > 0:
		// A shift rounds down, so a negative number is first raised by all but 1 of the divisor.
		bias := b.Logic(ir.And, b.Shift(ir.Sar, x.node, uint64(w)-1), b.Const(w, divisor.Imm-1))
		return x.with(b.Shift(ir.Sar, b.Logic(ir.Add, x.node, bias), uint64(bits.TrailingZeros64(divisor.Imm))))
	}
	name, kind := "DivideUint64", types.Uint64
	if w < 32 || w == 32 && signed {
		name, kind = "DivideInt32", types.Int32
	} else if signed {
		name, kind = "DivideInt64", types.Int64
	}
	return f.convert(f.helper(name, f.convert(x, kind), f.convert(y, kind)), x.kind)
}
