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
