package small

func Distance(x, y float64) float64 {
	if x < y {
		return y - x
	}
	return x - y
}

func Deferring(x float64) float64 {
	defer Distance(x, x)
	return x
}

// Square multiplies complex numbers, which C does in its own way.
func Square(z complex128) complex128 { return z * z }
