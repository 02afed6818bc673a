package products

func Products[T float32 | float64](x, y T, n int32) (T, bool, int32) {
	a := x*y + 1 // want Go may fuse
	b := (x * y) // want Go may fuse
	c := x / 2   // want Go may fuse
	c *= y       // want Go may fuse
	return T(a*b*c) + T((x*y)/c) + x/y + 2*3, x*y < 1, n*n + 1
}
