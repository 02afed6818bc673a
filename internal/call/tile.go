package call

import (
	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Tiles is the Op of a function whose kernels work on matrices.
type Tiles struct {
	ID      bind.Op
	Kernels []abi.TileKernels
}

// Bound returns the kernels of the fast column in the level's widest row.
func (op *Tiles) Bound() *abi.TileKernels {
	return &op.Kernels[bind.Kernel(op.ID, bind.Widest, isa.Fast)]
}

// RunTile calls a matrix kernel. Like runChunk, it has a stack check.
//
//go:noinline
func RunTile(kernel func(*abi.Tile), job *abi.Tile) { kernel(hide(job)) }
