package measure

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// ParseInput reads the arguments of one input, one from each field.
func ParseInput(fields []string, shape ulp.Shape) (in ulp.Input, err error) {
	if len(fields) != shape.Arguments() {
		return in, fmt.Errorf("found %d values in %.60q, but the function takes %d", len(fields), strings.Join(fields, " "), shape.Arguments())
	}
	for i := range shape.Floats {
		if in.X[i], err = ParseFloat(fields[i], shape.Elem); err != nil {
			return in, err
		}
	}
	if shape.ExponentBits > 0 {
		field := fields[shape.Floats]
		if in.N, err = strconv.ParseInt(typography.Replace(field), 10, shape.ExponentBits); err != nil {
			return in, fmt.Errorf("the exponent %.40q is not an integer of %d bits", field, shape.ExponentBits)
		}
	}
	return in, nil
}

// ParseFloat reads a number. A decimal is rounded once to the element type; a
// hexadecimal one is meant bit for bit, and must fit it.
func ParseFloat(field string, elem isa.Elem) (float64, error) {
	x, err := parseFloat(field, elem.Bits())
	if err != nil {
		return 0, fmt.Errorf("%.40q %w", field, err)
	}
	return x, nil
}

var typography = strings.NewReplacer("−", "-", "∞", "inf")

func parseFloat(field string, bits int) (float64, error) {
	text := strings.ToLower(typography.Replace(field))
	if text == "-nan" || text == "+nan" { // as C prints it
		return math.NaN(), nil
	}
	hex, exponentMark := strings.HasPrefix(strings.TrimLeft(text, "+-"), "0x"), "e"
	if hex {
		exponentMark = "p"
	}
	switch {
	case hex && !strings.ContainsAny(text, ".p"):
		return 0, errors.New("could be a bit pattern or an integer: write a hex float such as 0x1.8p+1")
	case hex && !strings.Contains(text, "p"):
		text += "p0"
	case strings.ContainsAny(text, "."+exponentMark): // C's suffix
		text = strings.TrimSuffix(text, "f")
	}
	x, err := strconv.ParseFloat(text, bits)
	mantissa, _, _ := strings.Cut(text, exponentMark)
	switch {
	case errors.Is(err, strconv.ErrRange) || err == nil && x == 0 && strings.ContainsAny(mantissa, "123456789abcdef"):
		return 0, fmt.Errorf("is outside the range of float%d", bits)
	case err != nil:
		return 0, errors.New("is not a number: write it like 1.5, -2e-3, 0x1.8p+1, inf or nan")
	case hex && x != 0:
		if exact, _, err := big.ParseFloat(text, 0, uint(4*len(text)), big.ToZero); err != nil || exact.Cmp(big.NewFloat(x)) != 0 {
			return 0, fmt.Errorf("has more bits than a float%d holds", bits)
		}
	}
	return x, nil
}
