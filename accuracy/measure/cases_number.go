package measure

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// ParseInput reads the arguments of one input, one from each field.
func ParseInput(fields []string, shape ulp.Shape) (in ulp.Input, err error) {
	if len(fields) != shape.Arguments() {
		noun := "values"
		if len(fields) == 1 {
			noun = "value"
		}
		return in, fmt.Errorf("found %d %s in %.60q, but the function takes %d", len(fields), noun, strings.Join(fields, " "), shape.Arguments())
	}
	for i := range shape.Floats {
		if in.X[i], err = ParseFloat(fields[i], shape.Elem); err != nil {
			return in, err
		}
	}
	if shape.ExponentBits > 0 {
		in.N, err = exponent(fields[shape.Floats], shape.ExponentBits)
	}
	return in, err
}

// exponent reads an integer. It may be written as a float, as NumPy writes every column.
func exponent(field string, bits int) (int64, error) {
	digits := typography.Replace(field)
	if _, err := parseFloat(field, 64); err == nil {
		// A float64 would round large integers, and fractions next to one.
		if exact, ok := new(big.Rat).SetString(inGoSyntax(field)); ok {
			digits = exact.RatString()
		}
	}
	n, err := strconv.ParseInt(digits, 10, bits)
	if err != nil {
		return 0, fmt.Errorf("the exponent %.40q is not an integer of %d bits", field, bits)
	}
	return n, nil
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

var (
	typography = strings.NewReplacer("−", "-", "∞", "inf")
	// fortranExponent matches 1.0d+00 and 1.0q0, and 0.1+101, in which a third
	// digit has taken the place of the letter.
	fortranExponent = regexp.MustCompile(`^([-+]?[\d.]+)[dq]([-+]?\d+)$|^([-+]?\d*\.\d+)([-+]\d{3})$`)
	// fortranKind matches 1.0_8, which Go would read as 1.08.
	fortranKind = regexp.MustCompile(`_(4|8|10|16)$`)
)

func isHex(text string) bool { return strings.HasPrefix(strings.TrimLeft(text, "+-"), "0x") }

// inGoSyntax respells a number of C or Fortran, in lower case.
func inGoSyntax(field string) string {
	text := strings.ToLower(typography.Replace(field))
	switch {
	case text == "-nan" || text == "+nan":
		return "nan"
	case isHex(text) && !strings.Contains(text, "p"):
		return text + "p0"
	case fortranExponent.MatchString(text):
		return fortranExponent.ReplaceAllString(text, "${1}${3}e${2}${4}")
	case isHex(text) || strings.ContainsAny(text, ".e"):
		return strings.TrimSuffix(text, "f")
	}
	return text
}

func parseFloat(field string, bits int) (float64, error) {
	text := inGoSyntax(field)
	hex, exponentMark := isHex(text), "e"
	if hex {
		exponentMark = "p"
	}
	switch {
	case hex && !strings.ContainsAny(field, ".pP"):
		return 0, errors.New("could be a bit pattern or an integer: write a hex float such as 0x1.8p+1")
	case strings.Contains(text, "_") && fortranKind.MatchString(text):
		return 0, errors.New("could end in a digit or in a kind of Fortran: leave out the underscore or the kind")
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
