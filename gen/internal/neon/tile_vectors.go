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

// RaiseToSize compares and selects, since either maximum would pass on a signalling NaN.
func (m tileMachine) RaiseToSize(largest, x, _ tiles.Vec) {
	w := m.step.Width
	m.vector(fabs, w, x.Index, x.Index)
	m.vector(fcmgt, w, tileTemp, x.Index, largest.Index)
	m.vector(bit, w, largest.Index, x.Index, tileTemp)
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
