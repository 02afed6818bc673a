package call

import (
	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// BoundTiles returns the kernels of the fast column in the level's widest row.
func BoundTiles(op *abi.Tiles) *abi.TileKernels {
	if i := int(bind.Bound[op.ID][bind.Widest][isa.Fast]); i < len(op.Kernels) {
		return &op.Kernels[i]
	}
	return &op.Kernels[bind.Kernel(op.ID, bind.Widest, isa.Fast)] // the call is to be counted or refused
}

// RunTile calls a matrix kernel. Like runChunk, it has a stack check.
//
//go:noinline
func RunTile(kernel func(*abi.Tile), job *abi.Tile) { kernel(abi.Hide(job)) }
