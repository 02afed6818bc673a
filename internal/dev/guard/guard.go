// Package guard gives tests memory between pages that fault on any access.
package guard

import (
	"os"
	"unsafe"
)

// Region is whole pages between two guards. It is never freed, so tests reuse it.
type Region []byte

// New returns a region of at least so many bytes.
func New(bytes int) Region {
	page := os.Getpagesize()
	return allocate(max(1, (bytes+page-1)/page)*page, page)
}

// Slice returns n elements that touch the start or the end of the region.
func Slice[E any](r Region, n int, atEnd bool) []E {
	all := unsafe.Slice((*E)(unsafe.Pointer(&r[0])), len(r)/int(unsafe.Sizeof(*new(E))))
	if atEnd {
		return all[len(all)-n:]
	}
	return all[:n]
}
