package abi

import "unsafe"

const (
	// MaxTileRows bounds TileKernels.Rows.
	MaxTileRows = 12
	// TransposeBlock, WidenBlock and RequantizeBlock are the fewest elements
	// that those kernels take in a row.
	TransposeBlock, WidenBlock, RequantizeBlock = 4, 8, 4
)

// Block is a matrix in a Tile. Row and Panel are the bytes from one row, and
// from one panel, to the next.
type Block struct {
	Base       unsafe.Pointer
	Row, Panel int
}

// Tile is the argument of every matrix kernel, which does not change it. B and
// C have rows of Width bytes, cut into panels of PanelWidth. M and Width are
// positive.
type Tile struct {
	A, B, C           Block
	M, K              int
	Width, PanelWidth int
	// Step is the bytes from one of A's columns to the next.
	Step int
	// Skip steers the prefetching of the strip at A.Panel: it is the bytes
	// between two of its runs of K elements.
	Skip int
	// Alpha and Beta hold the bits of an element. C is not read if Beta is 0.
	Alpha, Beta uint64
	// Old is what Multiply reads in place of C. It has C's panels.
	Old Block
	// Turns is the list of a substitution.
	Turns unsafe.Pointer
}

// Turn is one row's part in a substitution.
type Turn[T float32 | float64] struct {
	// Start is the bytes from A.Base to the first of the row's Others elements.
	// A negative count ends the list.
	Start, Others int
	Own, Factor   [2]T
}

// TileKernels is the matrix kernels of one type and level. Package tile has
// their contract. All functions are nil at level generic.
type TileKernels struct {
	// Rows and Cols are the size of the register tile.
	Rows, Cols int

	// Multiply sets C = Alpha*A*B + Beta*Old, for an M×K A with M up to Rows.
	// On pairs of int16 it takes Alpha and any Beta but 0 for 1.
	Multiply func(*Tile)
	// Transpose sets C to the transpose of B's M rows, without panels. M too is
	// at least TransposeBlock.
	Transpose func(*Tile)

	// The next seven are for floats only.

	// Dots sets the first element of each of C's M rows to Beta times itself,
	// plus Alpha times the dot product of A's first row and that row of B.
	Dots func(*Tile)
	// Solve sets each of C's M rows in turn to (itself + Σ a*earlier row) * d.
	// A lists, for one row after another, each a and then d.
	Solve func(*Tile)
	// Apply is like Solve, with itself*d + Σ a*(earlier row as it was).
	Apply func(*Tile)
	// Substitute sets one row of C for each Turn, to Factor*(Own*itself + Σ a*row of B).
	Substitute func(*Tile)
	// SubstituteComplex is the same on complex numbers. Alpha and Beta hold 16 bytes of
	// (-1, 1), or of (1, -1) to conjugate all factors.
	SubstituteComplex func(*Tile)
	// Copy copies M rows from B to C.
	Copy func(*Tile)
	// Expand writes two rows to C for each of B's M rows z, each of them
	// z*p + swapped(z)*q. A holds the first p and q and the second, 16 bytes each.
	Expand func(*Tile)

	// The last two are for pairs of int16 only, and have no panels.

	// Widen turns B's M rows of uint8 into int16, less the 8 equal ones at A.
	Widen func(*Tile)
	// Requantize turns B's M rows of int32 t into uint8, by truncating
	// min((t+a)*b + c, d) in float64, or to 0. A holds a to d, each twice.
	Requantize func(*Tile)

	// The others are for floats only, and serve levels 1 and 2 of the BLAS.

	// Axpy adds Alpha*X to Y, and Scale multiplies X by Alpha.
	Axpy, Scale func(*Vectors)
	// Rotate sets X to Alpha*X + Beta*Y, and Y to Alpha*Y - Beta*X.
	Rotate func(*Vectors)
	// Largest sets U[0] to the largest size in X that is not NaN, or to 0.
	Largest func(*Vectors)
	// Sizes sets U[0] and U[1] to the least and the largest size in A that is neither 0 nor NaN,
	// or to infinity and 0. Alpha and Beta hold 16 bytes of infinities.
	Sizes func(*Vectors)
	// RowSums sets U[i] to Alpha*(row i · X) + Beta*U[i].
	RowSums func(*Vectors)
	// ColumnSums sets X to Alpha*(Σ U[i] * row i) + Beta*X.
	ColumnSums func(*Vectors)
	// HalfRowSums and HalfColumnSums are the same for an A of float16, whose rows have half
	// of Width. They exist for float32, at the levels that widen with one instruction.
	HalfRowSums, HalfColumnSums func(*Vectors)
	// AddOuter adds Alpha*(U[i]*X) to row i, and AddOuters adds Alpha*(U[i]*X + V[i]*Y).
	AddOuter, AddOuters func(*Vectors)

	// ComplexAxpy adds α*X to Y, where U is the Multiplier of α.
	ComplexAxpy func(*Vectors)
	// ComplexRowSums sets U[i] to four sums over the elements a of row i and x of X:
	// those of Re a Re x, Im a Im x, Re a Im x and Im a Re x.
	ComplexRowSums func(*Vectors)
	// ComplexColumnSums adds α*(p*s + swapped(q)*t) to X, where p is Σ Re U[i] * row i, and q
	// the same for Im U[i]. V is two Multipliers: s and t, and then that of α.
	ComplexColumnSums func(*Vectors)

	// The kernels on a triangle take M of its rows, which leave Width bytes between their own
	// square and the side of the matrix. A, X and Y point to the square's first row and column.

	// SymmetricLower and SymmetricUpper add to Y what those rows and their mirror image make of Alpha*X.
	SymmetricLower, SymmetricUpper func(*Vectors)
	// The next eight do those rows' part in multiplying X in place by the triangle or its
	// transpose, or in solving with it. A Beta other than 0 makes the diagonal ones.
	TimesLower, TimesUpper, TimesLowerTransposed, TimesUpperTransposed func(*Vectors)
	SolveLower, SolveUpper, SolveLowerTransposed, SolveUpperTransposed func(*Vectors)
}
