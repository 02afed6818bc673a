package abi

import "unsafe"

// The kernels of sums add many terms to a few partial sums, one in each lane.
// They read their operands in rows, which have one element for each lane, and
// FoldRows rows make a group. So element i goes to lane i mod FoldLanes, at every level.
const (
	// FoldRows is how many elements of an operand one step takes for its lane.
	FoldRows = 8
	// FoldBytes is the size of one field of the partial sums of all lanes.
	FoldBytes = 64
)

// FoldLanes returns the number of lanes for partial sums of type S.
func FoldLanes[S Float]() int { return FoldBytes / int(unsafe.Sizeof(S(0))) }

// Compensated is the partial sum of one lane of a TotalKernel, Hi + Lo.
type Compensated[E Float] struct{ Hi, Lo E }

// TotalKernel returns the sum of some rows. It has Row and Step at level generic,
// and at the others Loop, which does this with them:
//
//  1. Row adds each of the first rows mod FoldRows rows to Hi, which starts at +0.
//  2. Step adds each group of the remaining rows, and then Lo is added to Hi.
//  3. The upper half of the lanes is added to the lower, until one lane is left.
type TotalKernel[E Float] struct {
	Row  func(sum, x, y E) E
	Step func(p Compensated[E], x, y [FoldRows]E) Compensated[E]
	Loop func(x, y *E, rows int) E
}

// Total is the Op of a function of the signature total.
type Total[E Float] struct {
	ID      OpID
	Kernels []TotalKernel[E]
}

// Partial is the partial sum of one lane of a FoldKernel, Hi + Mid + Lo. Its
// error is within Doubt * 2^-53.
type Partial struct{ Hi, Mid, Lo, Doubt float64 }

// PartialLanes is the number of lanes of a FoldKernel.
const PartialLanes = FoldBytes / 8

// Partials is the Partial of each lane, field by field.
type Partials struct{ Hi, Mid, Lo, Doubt [PartialLanes]float64 }

// FoldKernel adds a positive number of groups to the partial sums of its caller.
// It has Step at level generic, and Loop at the others.
type FoldKernel[E Float] struct {
	Step func(p Partial, x, y [FoldRows]E) Partial
	Loop func(x, y *E, groups int, p *Partials)
}

// Fold is the Op of a function of the signature fold.
type Fold[E Float] struct {
	ID      OpID
	Kernels []FoldKernel[E]
}
