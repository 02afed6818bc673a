package measure

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
)

var (
	// enclosed matches a complex number as Go, Python, Fortran and C++ print it.
	// Parentheses around one part are left to fail: in a spreadsheet they mean a minus.
	enclosed = regexp.MustCompile(`\(\s*([^(),\s]+\s*,\s*[^(),\s]+|[^(),\s]+[ijIJ])\s*\)`)
	// literal splits a word such as 1.5-2i or 3j at a sign that is no exponent's.
	literal = regexp.MustCompile(`(?i)^(?:(.*[^ep])([-+].+)|(.+))[ij]$`)
)

// parts returns the two parts of a complex number that is written as one word.
func parts(word string) (re, im string, ok bool) {
	match := literal.FindStringSubmatch(typography.Replace(word))
	if match == nil {
		return "", "", false
	}
	re, im = cmp.Or(match[1], "0"), match[2]+match[3]
	_, err := parseFloat(im, 64)
	return re, im, err == nil || strings.ContainsAny(im, "0123456789")
}

// SplitNumbers returns the fields of one or more inputs with a number in each: a
// complex argument may come as two fields, or as one such as 1.5-2i.
func SplitNumbers(fields []string, shape ulp.Shape) (numbers []string, err error) {
	if !shape.Complex {
		return fields, nil
	}
	for _, field := range fields {
		word := enclosed.ReplaceAllString(field, "$1")
		switch re, im, ok := parts(word); {
		case !ok:
			numbers = append(numbers, word)
		case len(numbers)%shape.Arguments() == shape.Floats:
			return nil, fmt.Errorf("the exponent %.40q is not an integer", field)
		case len(numbers)%shape.Arguments()%2 != 0:
			return nil, fmt.Errorf("%.40q follows a lone real part: write each complex number as 1+2i, without spaces, or as its two parts", field)
		default:
			numbers = append(numbers, re, im)
		}
	}
	return numbers, nil
}
