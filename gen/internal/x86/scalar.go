package x86

import (
	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// CallScalar implements mach.Assembler.
func (e *emitter) CallScalar(body string) int {
	arguments, results, rare, size := e.ScalarFrame()
	for _, field := range arguments {
		v := vector{field.Register, e.bytes(field.Lane)}
		switch {
		case field.Width == 16:
			e.emit("MOVWLZX", symbolic(field.Address), ax)
			e.emit("IMULL", imm(1<<16+1), ax)
			e.emit("MOVL", ax, at(scratch, 0))
			e.broadcast(at(scratch, 0), 32, v)
		case field.Upper:
			upper := vector{spare, v.bytes}
			e.broadcast(symbolic(field.Address), field.Width, upper)
			e.merge("VUNPCKLPS", upper, v, v)
		default:
			e.broadcast(symbolic(field.Address), field.Width, v)
		}
	}
	e.emit("CALL", symbolic(body))
	for _, field := range results {
		v := vector{field.Register, 16}
		if field.Upper {
			const secondWord = 1
			e.plain("VPSHUFD", imm(secondWord), v, v)
		}
		if field.Width < 32 {
			e.plain("VMOVD", v, dx)
			e.emit("MOV"+integerSizes[field.Width], dx, symbolic(field.Address))
		} else {
			e.plain("VMOV"+pick(field.Width, "SS", "SD"), v, symbolic(field.Address))
		}
	}
	e.emit("ANDL", imm(1), ax)
	e.emit("MOVB", ax, symbolic(rare))
	e.returnToCaller()
	return size
}

func (e *emitter) broadcast(from operand, w ir.Width, to vector) {
	if e.vex() && w == 64 && to.bytes == 16 {
		e.emit("VMOVDDUP", from, to)
		return
	}
	if e.vex() {
		e.emit("VBROADCAST"+pick(w, "SS", "SD"), from, to)
		return
	}
	const firstWord, firstPair = 0, 0x44
	e.emit("MOV"+pick(w, "SS", "SD"), from, to)
	e.emit("PSHUFD", map[ir.Width]imm{32: firstWord, 64: firstPair}[w], to, to)
}
