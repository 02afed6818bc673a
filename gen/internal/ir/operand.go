package ir

// Operand describes the elements of an argument or a result.
type Operand struct {
	// Width is that of a whole element. A complex64 is one 64-bit lane with its
	// real part low, and a complex128 a lane in each of two values.
	Width
	Complex bool
}

// Parts returns the number of values, and so of registers, that hold the operand.
func (o Operand) Parts() int { return int(o.Width / o.Lane()) }

// Lane returns the width of those values.
func (o Operand) Lane() Width { return min(o.Width, 64) }

// Maskable reports whether blends of 32-bit or 64-bit lanes can store some of
// the elements and keep the others.
func (o Operand) Maskable() bool { return o.Width == 32 || o.Width == 64 }
