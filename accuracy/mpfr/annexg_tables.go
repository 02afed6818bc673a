package mpfr

// class is a set of floats: a value, "finite" or "any".
type class string

// value is a number, perhaps with an open sign (±) or a factor that gives it one.
type value string

// row says that f(x + iy) = re + i im.
type row struct {
	x, y   class
	re, im value
}

type parity uint8

const (
	neither parity = iota
	odd
	even
)

// tables holds G.6 for y >= +0, and for x >= +0 if the function has a parity.
// The first row that matches counts; any other argument with an infinite or NaN
// part gives NaN + iNaN.
var tables = map[string]struct {
	parity parity
	rows   []row
}{
	"acos": {neither, []row{
		{"±0", "0", "π/2", "-0"},
		{"±0", "NaN", "π/2", "NaN"},
		{"finite", "∞", "π/2", "-∞"},
		{"-∞", "finite", "π", "-∞"},
		{"∞", "finite", "0", "-∞"},
		{"-∞", "∞", "3π/4", "-∞"},
		{"∞", "∞", "π/4", "-∞"},
		{"±∞", "NaN", "NaN", "±∞"},
		{"NaN", "∞", "NaN", "-∞"},
	}},
	"acosh": {neither, []row{
		{"±0", "0", "0", "π/2"},
		{"±0", "NaN", "NaN", "±π/2"},
		{"finite", "∞", "∞", "π/2"},
		{"-∞", "finite", "∞", "π"},
		{"∞", "finite", "∞", "0"},
		{"-∞", "∞", "∞", "3π/4"},
		{"∞", "∞", "∞", "π/4"},
		{"±∞", "NaN", "∞", "NaN"},
		{"NaN", "∞", "∞", "NaN"},
	}},
	"asinh": {odd, []row{
		{"0", "0", "0", "0"},
		{"finite", "∞", "∞", "π/2"},
		{"∞", "finite", "∞", "0"},
		{"∞", "∞", "∞", "π/4"},
		{"∞", "NaN", "∞", "NaN"},
		{"NaN", "0", "NaN", "0"},
		{"NaN", "∞", "±∞", "NaN"},
	}},
	"atanh": {odd, []row{
		{"0", "0", "0", "0"},
		{"0", "NaN", "0", "NaN"},
		{"1", "0", "∞", "0"},
		{"NaN", "∞", "±0", "π/2"},
		{"any", "∞", "0", "π/2"},
		{"∞", "finite", "0", "π/2"},
		{"∞", "NaN", "0", "NaN"},
	}},
	"cosh": {even, []row{
		{"0", "0", "1", "0"},
		{"0", "∞", "NaN", "±0"},
		{"0", "NaN", "NaN", "±0"},
		{"∞", "0", "∞", "0"},
		{"∞", "finite", "∞ cos y", "∞ sin y"},
		{"∞", "∞", "±∞", "NaN"},
		{"∞", "NaN", "∞", "NaN"},
		{"NaN", "0", "NaN", "±0"},
	}},
	"sinh": {odd, []row{
		{"0", "0", "0", "0"},
		{"0", "∞", "±0", "NaN"},
		{"0", "NaN", "±0", "NaN"},
		{"∞", "0", "∞", "0"},
		{"∞", "finite", "∞ cos y", "∞ sin y"},
		{"∞", "any", "±∞", "NaN"},
		{"NaN", "0", "NaN", "0"},
	}},
	"tanh": {odd, []row{
		{"0", "0", "0", "0"},
		{"0", "∞", "0", "NaN"},
		{"0", "NaN", "0", "NaN"},
		{"∞", "finite", "1", "0 sin 2y"},
		{"∞", "any", "1", "±0"},
		{"NaN", "0", "NaN", "0"},
	}},
	"exp": {neither, []row{
		{"±0", "0", "1", "0"},
		{"∞", "0", "∞", "0"},
		{"-∞", "finite", "0 cos y", "0 sin y"},
		{"∞", "finite", "∞ cos y", "∞ sin y"},
		{"-∞", "any", "±0", "±0"},
		{"∞", "any", "±∞", "NaN"},
		{"NaN", "0", "NaN", "0"},
	}},
	"log": {neither, []row{
		{"-0", "0", "-∞", "π"},
		{"0", "0", "-∞", "0"},
		{"finite", "∞", "∞", "π/2"},
		{"-∞", "finite", "∞", "π"},
		{"∞", "finite", "∞", "0"},
		{"-∞", "∞", "∞", "3π/4"},
		{"∞", "∞", "∞", "π/4"},
		{"±∞", "NaN", "∞", "NaN"},
		{"NaN", "∞", "∞", "NaN"},
	}},
	"sqrt": {neither, []row{
		{"±0", "0", "0", "0"},
		{"any", "∞", "∞", "∞"},
		{"-∞", "finite", "0", "∞"},
		{"∞", "finite", "∞", "0"},
		{"-∞", "NaN", "NaN", "±∞"},
		{"∞", "NaN", "∞", "NaN"},
	}},
}
