//go:build race

package abi

import (
	"runtime"
	"unsafe"
)

// RaceEnabled reports whether the program runs under the race detector.
const RaceEnabled = true

// RaceRead tells the race detector that a kernel reads s. It cannot see into assembly.
func RaceRead[T any](s []T) {
	if len(s) > 0 {
		runtime.RaceReadRange(unsafe.Pointer(Hide(&s[0])), len(s)*int(unsafe.Sizeof(s[0])))
	}
}

// RaceWrite tells the race detector that a kernel writes s.
func RaceWrite[T any](s []T) {
	if len(s) > 0 {
		runtime.RaceWriteRange(unsafe.Pointer(Hide(&s[0])), len(s)*int(unsafe.Sizeof(s[0])))
	}
}
