//go:build !linux && !darwin

package guard

// allocate has no guards here; tests still find stray writes within the region.
func allocate(size, _ int) Region { return make(Region, size) }
