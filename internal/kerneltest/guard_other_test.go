//go:build !linux && !darwin

package kerneltest

// guardedPage has no guards here; the tests still find stray writes within it.
func guardedPage() []byte { return make([]byte, 4096) }
