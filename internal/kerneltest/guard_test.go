//go:build linux || darwin

package kerneltest

import (
	"os"
	"syscall"
)

// guardedPage returns a page between two that fault on any access.
func guardedPage() []byte {
	size := os.Getpagesize()
	pages, err := syscall.Mmap(-1, 0, 3*size, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err == nil {
		err = syscall.Mprotect(pages[size:2*size], syscall.PROT_READ|syscall.PROT_WRITE)
	}
	if err != nil {
		panic(err)
	}
	return pages[size : 2*size : 2*size]
}
