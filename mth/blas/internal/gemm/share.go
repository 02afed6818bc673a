package gemm

import (
	"runtime"
	"sort"
)

// Threads returns how many goroutines that many multiply-adds are worth.
func Threads(multiplyAdds float64) int {
	worth := multiplyAdds / float64(tuned.threadWork)
	if worth < 2 {
		return 1
	}
	return int(min(worth, float64(runtime.GOMAXPROCS(0))))
}

// share returns one of count blocks that cover b, each with about as many stored
// elements of a matrix of that form. It cuts between tiles of height×width.
//
// Each goroutine packs for itself, so that none ever waits for another, and
// squarish blocks repeat the least packing. Columns go first, since A is often
// not packed at all.
func share(b block, form Form, index, count, height, width int) block {
	for count > 1 {
		b = trim(b, form, height, width)
		cut, length, unit := b.cutColumns, b.cols, width
		if b.rows > b.cols {
			cut, length, unit = b.cut, b.rows, height
		}
		first := count / 2
		goal := area(b, form) * float64(first) / float64(count)
		tiles := sort.Search(ceilDiv(length, unit), func(tiles int) bool {
			head, _ := cut(min(tiles*unit+unit/2, length))
			return area(head, form) >= goal
		})
		head, tail := cut(min(tiles*unit, length))
		if index < first {
			b, count = head, first
		} else {
			b, index, count = tail, index-first, count-first
		}
	}
	return b
}

// trim drops the rows and columns of b, by whole tiles at its start, that hold
// no stored element.
func trim(b block, form Form, height, width int) block {
	switch {
	case form.has(Lower):
		_, b = b.cut(min(max(b.col-b.row, 0)/height*height, b.rows))
		b.cols = min(max(b.row+b.rows-b.col, 0), b.cols)
	case form.has(Upper):
		_, b = b.cutColumns(min(max(b.row-b.col, 0)/width*width, b.cols))
		b.rows = min(max(b.col+b.cols-b.row, 0), b.rows)
	}
	return b
}

// area counts the stored elements in b.
func area(b block, form Form) float64 {
	if !form.has(triangle) {
		return float64(b.rows) * float64(b.cols)
	}
	if form.has(Upper) {
		b = b.transposed()
	}
	// The lower triangle's elements above a row, from a column on.
	corner := func(row, col int) float64 {
		side := float64(max(row-col, 0))
		return side * (side + 1) / 2
	}
	bottom, right := b.row+b.rows, b.col+b.cols
	return corner(bottom, b.col) - corner(b.row, b.col) - corner(bottom, right) + corner(b.row, right)
}
