package matvec

// Region is a part of a matrix.
type Region uint8

// The regions. A triangle includes the diagonal.
const (
	Whole Region = iota
	Upper
	Lower
)

// slopes returns the Shift and Growth of abi.Vectors, for elements of that size.
func (r Region) slopes(size int) (shift, growth int) {
	switch r {
	case Upper:
		return size, -size
	case Lower:
		return 0, size
	}
	return 0, 0
}

// columns returns the range of a row's cols numbers that is in the region. An element has so many parts.
func (r Region) columns(row, cols, parts int) (from, to int) {
	switch r {
	case Upper:
		return row * parts, cols
	case Lower:
		return 0, (row + 1) * parts
	}
	return 0, cols
}

// widthPerCall returns how many of a row's cols numbers go into one call. No triangle that fits
// into memory has rows that are too long.
func (r Region) widthPerCall(cols, size int) int {
	if r == Whole {
		return min(cols, callBytes/size)
	}
	return cols
}
