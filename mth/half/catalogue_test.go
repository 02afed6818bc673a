package half_test

import (
	"fmt"
	"math"
	"slices"

	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/mth/half"
)

// elementary is the functions whose model is their portable algorithm, which
// the tests of impl compare with MPFR on every input.
func elementary() []subject {
	portable := func(f func(uint16) uint16) model {
		return func(in inputs) outputs { return outputs{uint32(f(uint16(in[0])))} }
	}
	return []subject{
		unary("Exp2", half.Exp2To, half.Exp2, portable(impl.HalfExp2)),
		unary("Exp", half.ExpTo, half.Exp, portable(impl.HalfExp)),
		unary("Log2", half.Log2To, half.Log2, portable(impl.HalfLog2)),
		unary("Log", half.LogTo, half.Log, portable(impl.HalfLog)),
		unary("SinTurns", half.SinTurnsTo, half.SinTurns, portable(impl.HalfSinTurns)),
		unary("CosTurns", half.CosTurnsTo, half.CosTurns, portable(impl.HalfCosTurns)),
		unary("Sin", half.SinTo, half.Sin, portable(impl.HalfSin)),
		unary("Cos", half.CosTo, half.Cos, portable(impl.HalfCos)),
		unary("Tanh", half.TanhTo, half.Tanh, portable(impl.HalfTanh)),
		unary("Rsqrt", half.RsqrtTo, half.Rsqrt, portable(impl.HalfRsqrt)),
	}
}

func conversions() []subject {
	return []subject{
		unary("FromFloat32", half.FromFloat32To, half.FromFloat32, fromFloat32Model),
		unary("Float32", half.Float32To, half.Float16.Float32, float32Model),
		unary("BFloat16FromFloat32", half.BFloat16FromFloat32To, half.BFloat16FromFloat32, bfloat16Model),
		unary("Float32FromBFloat16", half.Float32FromBFloat16To, half.BFloat16.Float32, func(in inputs) outputs { return outputs{in[0] << 16} }),
		unary("FromInt16", half.FromInt16To, half.FromInt16, fromIntegerModel[int16]),
		unary("FromUint16", half.FromUint16To, half.FromUint16, fromIntegerModel[uint16]),
		unary("Int16", half.Int16To, half.Float16.Int16, toIntegerModel[int16]),
		unary("Uint16", half.Uint16To, half.Float16.Uint16, toIntegerModel[uint16]),
	}
}

func add[T int64 | float64](x, y T) T { return x + y }
func sub[T int64 | float64](x, y T) T { return x - y }
func mul[T int64 | float64](x, y T) T { return x * y }

func arithmetic() []subject {
	return []subject{
		dyadic("Add", half.AddTo, half.Add, rounded(add)),
		dyadic("Sub", half.SubTo, half.Sub, rounded(sub)),
		dyadic("Mul", half.MulTo, half.Mul, rounded(mul)),
		dyadic("Div", half.DivTo, half.Div, rounded(func(x, y float64) float64 { return x / y })),
		dyadic("Min", half.MinTo, half.Min, chooser(math.Min)),
		dyadic("Max", half.MaxTo, half.Max, chooser(math.Max)),
		dyadic("Ldexp", half.LdexpTo, half.Ldexp, ldexpModel),
		ternary("FMA", half.FMATo, half.FMA, fmaModel),
		ternary("MulAdd", half.MulAddTo, half.MulAdd, mulAddModel),
		frexp(),
		unary("Rcp", half.RcpTo, half.Rcp, rounded1(func(x float64) float64 { return 1 / x })),
		unary("Sqrt", half.SqrtTo, half.Sqrt, rounded1(math.Sqrt)),
		unary("Fract", half.FractTo, half.Fract, rounded1(func(x float64) float64 { return min(x-math.Floor(x), value(0x3bff)) })),
		unary("Floor", half.FloorTo, half.Floor, integral(math.Floor)),
		unary("Ceil", half.CeilTo, half.Ceil, integral(math.Ceil)),
		unary("Trunc", half.TruncTo, half.Trunc, integral(math.Trunc)),
		unary("RoundToEven", half.RoundToEvenTo, half.RoundToEven, integral(math.RoundToEven)),
	}
}

func integers[T half.Integer]() []subject {
	return []subject{
		dyadic("IntAdd", half.IntAddTo[T], half.IntAdd[T], wrapped[T](add)),
		dyadic("IntSub", half.IntSubTo[T], half.IntSub[T], wrapped[T](sub)),
		dyadic("IntMul", half.IntMulTo[T], half.IntMul[T], wrapped[T](mul)),
		dyadic("IntAddSat", half.IntAddSatTo[T], half.IntAddSat[T], saturated[T](add)),
		dyadic("IntSubSat", half.IntSubSatTo[T], half.IntSubSat[T], saturated[T](sub)),
		dyadic("IntMin", half.IntMinTo[T], half.IntMin[T], wrapped[T](func(x, y int64) int64 { return min(x, y) })),
		dyadic("IntMax", half.IntMaxTo[T], half.IntMax[T], wrapped[T](func(x, y int64) int64 { return max(x, y) })),
		dyadic("IntShiftLeft", half.IntShiftLeftTo[T], half.IntShiftLeft[T], wrapped[T](func(x, n int64) int64 { return x << (uint64(n) % 16) })),
		dyadic("IntShiftRight", half.IntShiftRightTo[T], half.IntShiftRight[T], wrapped[T](func(x, n int64) int64 { return x >> (uint64(n) % 16) })),
	}
}

func mixed[D, X, Y, Z half.Mixed](m half.Modifiers) subject {
	byWidth := map[int]half.Selector{2: half.Low, 4: half.Whole}
	sel := [3]half.Selector{byWidth[widthOf[X]()], byWidth[widthOf[Y]()], byWidth[widthOf[Z]()]}
	s := ternary("MixedFMA",
		func(dst []D, x []X, y []Y, z []Z) { half.MixedFMATo(dst, x, y, z, m) },
		func(x X, y Y, z Z) D { return half.MixedFMA[D](x, y, z, m) },
		mixedModel(sel, m, widthOf[D]() == 2))
	s.variant = fmt.Sprintf("widths %d, modifiers %#x", s.widths, m)
	return s
}

// mixedTo is MixedFMA on all types of sources.
func mixedTo[D half.Mixed](m half.Modifiers) []subject {
	type (
		H = half.Float16
		F = float32
	)
	return []subject{
		mixed[D, H, H, H](m), mixed[D, H, H, F](m), mixed[D, H, F, H](m), mixed[D, H, F, F](m),
		mixed[D, F, H, H](m), mixed[D, F, H, F](m), mixed[D, F, F, H](m), mixed[D, F, F, F](m),
	}
}

func packed(sel [3]half.Selector, m half.Modifiers) []subject {
	narrow := mixedModel(sel, m, true)
	words := func(name string, to func(dst, x, y, z []uint32, sel [3]half.Selector, m half.Modifiers),
		scalar func(d, x, y, z uint32, sel [3]half.Selector, m half.Modifiers) uint32, want model,
	) subject {
		s := ternary(name, func(dst, x, y, z []uint32) { to(dst, x, y, z, sel, m) }, nil, want)
		s.scalar = func(in inputs) outputs { return outputs{scalar(in[oldDst], in[0], in[1], in[2], sel, m)} }
		s.variant = fmt.Sprintf("selectors %d, modifiers %#x", sel, m)
		return s
	}
	mix := func(_, x, y, z uint32, sel [3]half.Selector, m half.Modifiers) uint32 {
		return half.Mix(x, y, z, sel, m)
	}
	return []subject{
		words("Mix", half.MixTo, mix, mixedModel(sel, m, false)),
		words("MixLo", half.MixLoTo, half.MixLo, func(in inputs) outputs { return outputs{in[oldDst]>>16<<16 | narrow(in)[0]} }),
		words("MixHi", half.MixHiTo, half.MixHi, func(in inputs) outputs { return outputs{narrow(in)[0]<<16 | in[oldDst]&0xffff} }),
	}
}

// mixes reaches every kernel of the mixed FMA, and every path between them.
func mixes() []subject {
	return slices.Concat(
		[]subject{
			mixed[float32, half.Float16, half.Float16, float32](0),
			mixed[float32, float32, float32, float32](0),
			mixed[float32, float32, half.Float16, float32](half.NegX | half.AbsY | half.NegZ | half.Clamp),
			mixed[half.Float16, half.Float16, float32, half.Float16](half.AbsX | half.NegX),
		},
		packed([3]half.Selector{half.Low, half.Whole, half.High}, half.NegY))
}

func everything() []subject {
	return slices.Concat(conversions(), arithmetic(), elementary(), integers[int16](), integers[uint16](), mixes())
}
