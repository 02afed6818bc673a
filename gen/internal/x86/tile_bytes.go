package x86

import (
	"github.com/mthintrin/mthintrin/gen/internal/tiles"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func (m tileMachine) Widen(to, from tiles.Address) {
	offset, x, zero := vector{0, 16}, vector{1, 16}, vector{2, 16}
	if m.level == isa.EM64T {
		m.emit("MOVSD", tileMemory(from), x)
		m.emit("XORPS", zero, zero)
		m.emit("PUNPCKLBW", zero, x)
	} else {
		m.plain("VPMOVZXBW", tileMemory(from), x)
	}
	m.merge("VPSUBW", offset, x, x)
	m.plain("VMOVUPS", x, tileMemory(to))
}

// Requantize needs no lower bound: a sum below the range of int32 converts to
// its least value, and the packing saturates.
func (m tileMachine) Requantize(to, from tiles.Address) {
	bytes := min(32, m.VectorBytes)
	convert := func(x vector, from memory) {
		m.plain("VCVTDQ2PD", from, x)
		for constant, op := range []string{"VADDPD", "VMULPD", "VADDPD", "VMINPD"} {
			m.merge(op, vector{constant, bytes}, x, x)
		}
		switch {
		case bytes == 32:
			m.emit("VCVTTPD2DQY", x, x.as(16))
		case m.vex():
			m.emit("VCVTTPD2DQX", x, x)
		default:
			m.emit("CVTTPD2PL", x, x)
		}
	}
	x, upper := vector{4, 16}, vector{5, 16}
	convert(x.as(bytes), tileMemory(from))
	if bytes == 16 {
		convert(upper, tileMemory(from).plus(8))
		m.merge("VUNPCKLPD", upper, x, x)
	}
	m.merge("VPACKSSDW", x, x, x)
	m.merge("VPACKUSWB", x, x, x)
	m.plain("VMOVSS", x, tileMemory(to))
}
