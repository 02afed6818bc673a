package abi

// TileKernels is the matrix kernels of one type and level.
type TileKernels struct {
	// Rows and Cols are the size of the register tile.
	Rows, Cols int
}
