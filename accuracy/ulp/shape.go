package ulp

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// Shape says which parts of an Input a function reads.
type Shape struct {
	Elem         isa.Elem
	Floats       int
	ExponentBits int  // of N, or 0 if there is none
	YFirst       bool // the arguments are named y, x, as for atan2
	Complex      bool // each pair of floats is one argument, with parts of type Elem
}

// Type returns the type of the first argument.
func (s Shape) Type() isa.Elem {
	if s.Complex {
		return s.Elem + isa.Complex64
	}
	return s.Elem
}

// Arguments returns the number of arguments, of which a complex one counts as two.
func (s Shape) Arguments() int { return s.Floats + min(s.ExponentBits, 1) }

// Fields returns the arguments as text, the floats in hex.
func (s Shape) Fields(in Input) (fields []string) {
	for _, x := range in.X[:s.Floats] {
		fields = append(fields, Hex(x))
	}
	if s.ExponentBits > 0 {
		fields = append(fields, strconv.FormatInt(in.N, 10))
	}
	return fields
}

// Written returns the arguments as in a call, with complex ones like 1+2i.
func (s Shape) Written(in Input, format func(float64) string) string {
	fields := s.Fields(in)
	for i, x := range in.X[:s.Floats] {
		fields[i] = format(x)
	}
	for i := 0; s.Complex && i < s.Floats/2; i++ {
		fields = slices.Replace(fields, i, i+2, JoinParts(fields[i], fields[i+1]))
	}
	return strings.Join(fields, ", ")
}

// JoinParts writes a complex number like 1+2i.
func JoinParts(re, im string) string {
	if im[0] != '-' && im[0] != '+' {
		re += "+"
	}
	return re + im + "i"
}

// Hex returns x exactly, as a hexadecimal float.
func Hex(x float64) string { return strconv.FormatFloat(x, 'x', -1, 64) }

// Rank numbers the floats of an element type in order; +0 is 0 and -0 is -1.
func Rank(elem isa.Elem, x float64) int64 {
	rank := int64(math.Float64bits(math.Abs(x)))
	if elem == isa.Float32 {
		rank = int64(math.Float32bits(float32(math.Abs(x))))
	}
	if math.Signbit(x) {
		return ^rank
	}
	return rank
}

// AtRank is the inverse of Rank.
func AtRank(elem isa.Elem, rank int64) float64 {
	switch {
	case rank < 0:
		return -AtRank(elem, ^rank)
	case elem == isa.Float32:
		return float64(math.Float32frombits(uint32(rank)))
	}
	return math.Float64frombits(uint64(rank))
}
