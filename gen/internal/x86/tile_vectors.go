package x86

import (
	"github.com/mthintrin/mthintrin/gen/internal/tiles"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// The methods of tiles.VectorMachine.

func (m tileMachine) Minus(dst, x, y tiles.Vec) {
	m.binary(m.packed("VSUB"), tileVector(dst), tileVector(x), tileVector(y))
}

// Over spreads the divisor, so that the idle lanes do not divide by zero.
func (m tileMachine) Over(x, y tiles.Vec) {
	m.Spread(y, y)
	m.binary(m.packed("VDIV"), tileVector(x), tileVector(x), tileVector(y))
}

func (m tileMachine) Spread(dst, src tiles.Vec) {
	const firstWord, firstPair = 0x00, 0x44
	from, to, order := tileVector(src).as(16), tileVector(dst), imm(firstWord)
	if m.step.Width == 64 {
		order = firstPair
	}
	if to.bytes > 16 && m.level >= isa.AVX2 {
		m.emit("VBROADCAST"+pick(m.step.Width, "SS", "SD"), from, to)
		return
	}
	m.plain("VPSHUFD", order, from, to.as(16))
	if to.bytes > 16 {
		m.emit("VINSERTF128", imm(1), to.as(16), to, to)
	}
}

func (m tileMachine) SizeMask(dst tiles.Vec) {
	low := vector{dst.Index, 16}
	m.merge("VPCMPEQD", low, low, low)
	m.merge("VPSRL"+laneSizes[m.step.Width], imm(1), low, low)
	m.Spread(dst, dst)
}

func (m tileMachine) Size(x, mask tiles.Vec) {
	size, and := tileVector(x), "VANDPS"
	if size.bytes == 64 {
		and = "VPANDD" // AVX512F has no other
	}
	m.merge(and, tileVector(mask), size, size)
}

func (m tileMachine) Raise(largest, size tiles.Vec) { m.unlessNaN("VMAX", largest, size) }

// Lower turns a zero into NaN: its product with infinity is that, and any other is no less than the size.
func (m tileMachine) Lower(least, size, infinity tiles.Vec) {
	product := tiles.Vec{Index: tileTemp, Bytes: size.Bytes}
	m.Compute(tiles.Mul, product, size, infinity)
	m.binary(m.packed("VMIN"), tileVector(size), tileVector(size), tileVector(product))
	m.unlessNaN("VMIN", least, size)
}

// unlessNaN relies on a minimum or maximum being its second source if either is NaN.
func (m tileMachine) unlessNaN(op string, extreme, x tiles.Vec) {
	result := tileVector(extreme)
	if m.vex() {
		m.binary(m.packed(op), result, tileVector(x), result)
		return
	}
	temp := vector{tileTemp, 16}
	m.binary(m.packed(op), temp, tileVector(x), result)
	m.emit("MOVAPS", temp, result)
}

func (m tileMachine) WidensHalves() bool { return m.level >= isa.AVX2 }

func (m tileMachine) LoadHalves(dst tiles.Vec, from tiles.Address) {
	switch to := tileVector(dst); dst.Bytes {
	case 4:
		m.emit("VPBROADCASTW", tileMemory(from), to)
		m.emit("VCVTPH2PS", to, to)
	case 8:
		m.emit("VMOVSS", tileMemory(from), to)
		m.emit("VCVTPH2PS", to, to)
	default:
		m.emit("VCVTPH2PS", tileMemory(from), to)
	}
}
