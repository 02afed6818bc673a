package x86

import (
	"maps"

	"github.com/mmcloughlin/avo/ir"
	avo "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/x86"
)

// The matrix kernels add their instructions to those of forms.go.
func init() {
	maps.Copy(anyOperands, byName([]func(...avo.Op) (*ir.Instruction, error){
		x86.VCVTTPD2DQX, x86.VMOVDDUP, x86.VPMADDWD, x86.VPMOVZXBW,
	}))
	maps.Copy(twoOperands, byName([]func(a, b avo.Op) (*ir.Instruction, error){
		x86.MOVDDUP, x86.PMADDWL, x86.PMOVZXBW, x86.PUNPCKLBW, x86.VBROADCASTF128,
	}))
}
