package impl

import "math"

// The steps of comparisons, of selections and of conversions. A flag is 1 for true and 0 for false.

func flag(condition bool) uint8 {
	if condition {
		return 1
	}
	return 0
}

// Less32 is the flag of x < y.
func Less32(x, y float32) uint8 { return flag(x < y) }

// Less64 is the flag of x < y.
func Less64(x, y float64) uint8 { return flag(x < y) }

// LessEqual32 is the flag of x <= y.
func LessEqual32(x, y float32) uint8 { return flag(x <= y) }

// LessEqual64 is the flag of x <= y.
func LessEqual64(x, y float64) uint8 { return flag(x <= y) }

// Equal32 is the flag of x == y.
func Equal32(x, y float32) uint8 { return flag(x == y) }

// Equal64 is the flag of x == y.
func Equal64(x, y float64) uint8 { return flag(x == y) }

// Identical32 is set if x and y have the same bits, or are both NaN.
func Identical32(x, y float32) uint8 {
	return flag(math.Float32bits(x) == math.Float32bits(y) || x != x && y != y)
}

// Identical64 is set if x and y have the same bits, or are both NaN.
func Identical64(x, y float64) uint8 {
	return flag(math.Float64bits(x) == math.Float64bits(y) || x != x && y != y)
}

// Select32 is x if the flag is set, and otherwise y.
func Select32(x, y float32, flag uint16) float32 {
	if flag == 0 {
		return y
	}
	return x
}

// Select64 is x if the flag is set, and otherwise y.
func Select64(x, y float64, flag uint16) float64 {
	if flag == 0 {
		return y
	}
	return x
}

// Convert32 is x as a float64.
func Convert32(x float32) float64 { return float64(x) }

// Convert64 is x rounded to a float32.
func Convert64(x float64) float32 { return float32(x) }
