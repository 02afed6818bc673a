package sums

import (
	"math"
	"math/bits"
	"slices"

	"github.com/mthintrin/mthintrin/internal/abi"
)

// exactSum is a fixed-point number that holds any sum of products of finite
// float64s. math/big would allocate. Its zero value is 0.
type exactSum struct {
	// digits[i] counts units of 2^(32 i - fractionBits). It may be negative, or
	// outgrow its 32 bits, until carry has run.
	digits [digitCount]int64
	// All digits outside low <= i <= top are zero. Only carries reach the top one.
	low, top int
	// uncarried counts the products since the last carry.
	uncarried int
}

const (
	digitBits = 32
	digitMask = 1<<digitBits - 1
	// leastExponent64 and leastExponent32 belong to the smallest subnormal numbers.
	leastExponent64, leastExponent32 = -1074, -149
	fractionBits                     = -2 * leastExponent64
	// productDigits is how many digits a product of 106 bits can touch.
	productDigits = 5
	// spareDigits above those take the carries of 2^63 products.
	spareDigits = 2
	digitCount  = (fractionBits+2*1024)/digitBits + productDigits + spareDigits
	// maxUncarried keeps the digits within an int64.
	maxUncarried = 1 << 30
)

func (s *exactSum) untouched() bool { return s.top == 0 }

// decompose returns |x| as mantissa * 2^(position + leastExponent64).
func decompose(x float64) (mantissa uint64, position int) {
	const fraction = 1<<52 - 1
	word := math.Float64bits(math.Abs(x))
	if exponent := int(word >> 52); exponent > 0 {
		return word&fraction | 1<<52, exponent - 1
	}
	return word, 0
}

// addProduct adds x*y.
func (s *exactSum) addProduct(x, y float64) {
	if x == 0 || y == 0 {
		return
	}
	xMantissa, xPosition := decompose(x)
	yMantissa, yPosition := decompose(y)
	hi, lo := bits.Mul64(xMantissa, yMantissa)
	position := uint(xPosition + yPosition)
	first, shift := int(position/digitBits), position%digitBits
	words := [...]uint64{lo << shift, hi<<shift | lo>>(64-shift), hi >> (64 - shift)}
	sign := int64(math.Float64bits(x)^math.Float64bits(y))>>63 | 1

	digits := (*[productDigits]int64)(s.digits[first:])
	digits[0] += sign * int64(words[0]&digitMask)
	digits[1] += sign * int64(words[0]>>digitBits)
	digits[2] += sign * int64(words[1]&digitMask)
	digits[3] += sign * int64(words[1]>>digitBits)
	digits[4] += sign * int64(words[2])

	if s.untouched() {
		s.low = first
	}
	s.low, s.top = min(s.low, first), max(s.top, first+productDigits+spareDigits-1)
	if s.uncarried++; s.uncarried == maxUncarried {
		s.carry()
	}
}

// carry brings each digit below the top one into 0 <= digit < 2^32. The top one
// is then negative if the sum is.
func (s *exactSum) carry() {
	for i := s.low; i < s.top; i++ {
		s.digits[i+1] += s.digits[i] >> digitBits
		s.digits[i] &= digitMask
	}
	s.uncarried = 0
}

func (s *exactSum) negate() {
	for i := s.low; i <= s.top; i++ {
		s.digits[i] = -s.digits[i]
	}
}

// rounded returns the E that is nearest to s, with ties to even, and +0 for 0.
func rounded[E abi.Float](s *exactSum) E {
	precision, leastExponent := 53, leastExponent64
	if abi.Narrow[E]() {
		precision, leastExponent = 24, leastExponent32
	}
	if s.carry(); s.digits[s.top] >= 0 {
		return E(s.roundPositive(precision, leastExponent))
	}
	s.negate()
	s.carry()
	size := s.roundPositive(precision, leastExponent)
	s.negate()
	return E(-size)
}

// roundPositive rounds a carried sum to so many bits, and to a multiple of 2^leastExponent.
func (s *exactSum) roundPositive(precision, leastExponent int) float64 {
	leading := s.top
	for leading > s.low && s.digits[leading] == 0 {
		leading--
	}
	length := leading*digitBits + bits.Len64(uint64(s.digits[leading]))
	lastKept := max(length-precision, leastExponent+fractionBits)

	// The window starts with the first bit that is dropped.
	at, shift := (lastKept-1)/digitBits, uint(lastKept-1)%digitBits
	lower, upper := uint64(s.digits[at])|uint64(s.digits[at+1])<<digitBits, uint64(s.digits[at+2])
	window := lower>>shift | upper<<(64-shift)
	mantissa, halfOrMore := window>>1, window&1 != 0
	moreBelow := lower&(1<<shift-1) != 0 || slices.ContainsFunc(s.digits[min(s.low, at):at], func(digit int64) bool { return digit != 0 })
	if halfOrMore && (moreBelow || mantissa&1 != 0) {
		mantissa++
	}
	return math.Ldexp(float64(mantissa), lastKept-fractionBits)
}
