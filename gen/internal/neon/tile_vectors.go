package neon

import (
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/tiles"
)

// The methods of tiles.VectorMachine.

func (m tileMachine) Minus(dst, x, y tiles.Vec) {
	m.vector(fsub, m.step.Width, dst.Index, x.Index, y.Index)
}

func (m tileMachine) Over(x, y tiles.Vec) {
	m.emit("FDIV%s F%d, F%d, F%[3]d", pick(m.step.Width, "S", "D"), y.Index, x.Index)
}

// Spread only copies, since a factor is taken from the first lane.
func (m tileMachine) Spread(dst, src tiles.Vec) {
	if dst.Index != src.Index {
		m.vector(orr, m.step.Width, dst.Index, src.Index, src.Index)
	}
}

// SizeMask does nothing, since there is an instruction for sizes.
func (tileMachine) SizeMask(tiles.Vec) {}

func (m tileMachine) Size(x, _ tiles.Vec) { m.vector(fabs, m.step.Width, x.Index, x.Index) }

// Raise compares and selects, since either maximum would pass on a signalling NaN.
func (m tileMachine) Raise(largest, size tiles.Vec) {
	m.vector(fcmgt, m.step.Width, tileTemp, size.Index, largest.Index)
	m.vector(bit, m.step.Width, largest.Index, size.Index, tileTemp)
}

// Lower first replaces the sizes that do not grow when multiplied by infinity.
func (m tileMachine) Lower(least, size, infinity tiles.Vec) {
	w := m.step.Width
	m.vector(fmul, w, tileTemp, size.Index, infinity.Index)
	m.vector(fcmgt, w, tileTemp, tileTemp, size.Index)
	m.vector(bif, w, size.Index, least.Index, tileTemp)
	m.vector(fcmgt, w, tileTemp, least.Index, size.Index)
	m.vector(bit, w, least.Index, size.Index, tileTemp)
}

func (tileMachine) WidensHalves() bool { return true }

func (m tileMachine) LoadHalves(dst tiles.Vec, from tiles.Address) {
	if dst.Bytes == 4 {
		m.Locate(addressTemp, from)
		m.emit("VLD1R (R%d), [V%d.H4]", addressTemp, dst.Index)
	} else {
		m.LoadVector(tiles.Vec{Index: dst.Index, Bytes: dst.Bytes / 2}, from)
	}
	m.vector(shorts[ir.HalfToFloat], 32, dst.Index, dst.Index)
}
