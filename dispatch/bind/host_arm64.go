//go:build !purego

package bind

// Host returns the features of this machine that this build can use. Go itself
// requires Advanced SIMD on arm64.
func Host() Features { return ASIMD }
