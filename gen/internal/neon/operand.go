package neon

import (
	"fmt"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// spare is the vector register through which complex128 operands pass. The
// allocator does not get it in their kernels.
const spare = 31

var zipParts = [2]opcode{zip1, zip2}

// moveOp returns the load or store of exactly one vector of elements.
func (e *emitter) moveOp(w ir.Width) string {
	return map[int]string{4: "FMOVS", 8: "FMOVD", 16: "FMOVQ"}[e.Lanes()*w.Bytes()]
}

// address prints a memory operand. A negative offset stands for none.
func address(offset int, base string) string {
	if offset < 0 {
		return "(" + base + ")"
	}
	return fmt.Sprintf("%d(%s)", offset, base)
}

const noOffset = -1

// load reads one part of a vector of elements.
func (e *emitter) load(o ir.Operand, part, offset int, base string, to int) {
	if o.Parts() == 1 {
		e.emit("%s %s, F%d", e.moveOp(o.Width), address(offset, base), to)
		return
	}
	e.emit("FLDPQ %s, (F%d, F%d)", address(offset, base), to, spare)
	e.vector(zipParts[part], 64, to, to, spare)
}

// store writes a vector of elements, with a register for each part, at R2. It
// may overwrite R0.
func (e *emitter) store(o ir.Operand, offset int, from ...int) {
	switch {
	case o.Parts() == 2:
		for element, zip := range zipParts {
			e.vector(zip, 64, spare, from[0], from[1])
			e.emit("FMOVQ F%d, %d(R2)", spare, max(offset, 0)+element*o.Bytes())
		}
	case e.Lanes()*o.Bytes() == 2:
		e.emit("VMOV V%d.H[0], R0", from[0])
		e.emit("MOVH R0, %s", address(offset, "R2"))
	default:
		e.emit("%s F%d, %s", e.moveOp(o.Width), from[0], address(offset, "R2"))
	}
}

// CallScalar implements mach.Assembler.
func (e *emitter) CallScalar(body string) int {
	arguments, results, rare, size := e.ScalarFrame()
	for _, field := range arguments {
		v, w := field.Register, field.Width
		if field.Upper {
			v = spare
		}
		if w == 16 {
			e.emit("MOVHU %s, R0", field.Address)
			e.emit("VDUP R0, V%d.H8", v)
			continue
		}
		e.emit("FMOV%s %s, F%d", laneNames[w], field.Address, v)
		e.emit("VDUP V%d.%s[0], V%d.%s", v, laneNames[w], v, arrangement(w))
		if field.Upper {
			e.vector(zip1, w, field.Register, field.Register, spare)
		}
	}
	e.emit("CALL %s", body)
	for _, field := range results {
		v, w := field.Register, field.Width
		switch {
		case w < 32:
			e.emit("VMOV V%d.%s[0], R1", v, laneNames[w])
			e.emit("MOV%s R1, %s", laneNames[w], field.Address)
		case field.Upper:
			e.emit("VMOV V%d.S[1], R1", v)
			e.emit("MOVW R1, %s", field.Address)
		default:
			e.emit("FMOV%s F%d, %s", laneNames[w], v, field.Address)
		}
	}
	e.emit("AND $1, R0")
	e.emit("MOVB R0, %s", rare)
	e.Return()
	return size
}

// Stored implements mach.Backend.
func (e *emitter) Stored(result *ir.Value) *ir.Value { return result }
