//go:build linux || darwin

package guard

import "syscall"

func allocate(size, page int) Region {
	pages, err := syscall.Mmap(-1, 0, size+2*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err == nil {
		err = syscall.Mprotect(pages[page:page+size], syscall.PROT_READ|syscall.PROT_WRITE)
	}
	if err != nil {
		panic(err)
	}
	return pages[page : page+size : page+size]
}
