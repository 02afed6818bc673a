package measure

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
)

// A header is skipped, so an input that passed for one would be lost in silence.
// These patterns match words that are more likely meant as numbers than as names.
var (
	damagedNumber = regexp.MustCompile(`^[(\[{'$=~<>±]*\.?\p{Nd}|\.\d|^[-+−]|\x00|^(?i:inf+|nan+|[sq]nan|nan[sq]|n/?a|null|none)$`)
	namedConstant = regexp.MustCompile(`^[(\[]?(` + strings.Join([]string{
		`(M_(PI|E|LN|LOG|SQRT|\d)|(FLT|DBL|LDBL)_|HUGE_VAL).*`, // C
		`(?i:math|cmath|np|numpy|sys|std|f32|f64|float|double|number)(\.|::).+`,
		`(?i:pi|π|realmax|realmin)(/\d+)?[)\]]?`,
	}, "|") + `)$`)
	formulaOnNumber = regexp.MustCompile(`^\pL\w*\([-+"']?(\d|M_|(?i:pi|inf|nan)\b)|^(?i:pi|π)[-+*^]\d`)
	// constantOrName matches words that may well name one column among others.
	constantOrName = regexp.MustCompile(`^(?i:e|eps|epsilon)$`)
)

func isHeader(text string, shape ulp.Shape) bool {
	words := strings.FieldsFunc(text, isFiller)
	isValue := func(word string) bool {
		_, err := parseFloat(word, 64)
		_, _, isComplex := parts(word)
		return err == nil || shape.Complex && isComplex ||
			damagedNumber.MatchString(word) || namedConstant.MatchString(word) || formulaOnNumber.MatchString(word)
	}
	isName := func(word string) bool { return !constantOrName.MatchString(word) }
	return slices.ContainsFunc(words, isName) && !slices.ContainsFunc(words, isValue)
}

var (
	// usualOrders holds the names that people give to arguments, in the order of a call.
	usualOrders = [][]string{
		{"a", "b", "c"}, {"z", "w"}, {"left", "right"}, {"lhs", "rhs"}, {"first", "second", "third"},
		{"base", "exponent"}, {"base", "exp"}, {"base", "power"},
		{"numerator", "denominator"}, {"num", "den"}, {"dividend", "divisor"},
	}
	exponentNames  = []string{"n", "k", "exp", "exponent", "power"}
	realNames      = []string{"re", "real", "zre", "zreal"}
	imaginaryNames = []string{"im", "imag", "imaginary", "zim", "zimag"}
	sizeNames      = []string{"r", "rho", "abs", "modulus", "magnitude"}
	angleNames     = []string{"theta", "phi", "phase", "arg", "angle"}

	// A name is a run of letters, so that "z_re" and "x (rad)" have two each.
	letters  = regexp.MustCompile(`\pL+`)
	numbered = regexp.MustCompile(`^(\pL+)_?(\d)$`)
)

// checkHeader refuses names that say that the columns are not the function's
// arguments in the order of a call.
func checkHeader(text string, shape ulp.Shape) error {
	text = strings.ToLower(text)
	if shape.Arguments() == 1 || strings.Contains(text, "=") { // a formula names no columns
		return nil
	}
	const remedy = "swap the columns or correct the header"
	names := letters.FindAllString(text, -1)
	if len(names) == 0 {
		return nil
	}
	if shape.ExponentBits > 0 && len(names) > 1 && slices.Contains(exponentNames, names[0]) {
		return fmt.Errorf("the header has %s first, but the function takes the exponent last: %s", names[0], remedy)
	}
	if shape.Complex && !partsAlternate(names) {
		return fmt.Errorf("in each complex number the real part comes first and the imaginary part next, but not in the header: %s", remedy)
	}
	if shape.Complex && len(names) > 1 && slices.Contains(sizeNames, names[0]) && slices.Contains(angleNames, names[1]) {
		return errors.New("the header names polar coordinates, but the function takes real and imaginary parts")
	}
	for _, order := range ordersOf(shape) {
		if early, late, found := swapped(names, order); found {
			return fmt.Errorf("the header has %s first, but the function takes %s first: %s", late, early, remedy)
		}
	}
	words := strings.FieldsFunc(text, isFiller)
	for i := 1; i < len(words); i++ {
		before, after := numbered.FindStringSubmatch(words[i-1]), numbered.FindStringSubmatch(words[i])
		if before != nil && after != nil && before[1] == after[1] && before[2] > after[2] {
			return fmt.Errorf("the header has %s first, but the function takes %s first: %s", words[i-1], words[i], remedy)
		}
	}
	return nil
}

// checkCommentedHeader is checkHeader for a comment that consists of arguments'
// names, which is how NumPy's savetxt writes a header.
func checkCommentedHeader(comment string, shape ulp.Shape) error {
	known := slices.Concat(slices.Concat(ordersOf(shape)...), exponentNames, realNames, imaginaryNames)
	words := strings.FieldsFunc(strings.ToLower(comment), isFiller)
	if len(words) < 2 || slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(known, word) }) {
		return nil
	}
	return checkHeader(comment, shape)
}

func ordersOf(shape ulp.Shape) [][]string {
	own := []string{"x", "y"}
	switch {
	case shape.YFirst:
		own = []string{"y", "x"}
	case shape.Floats == 3:
		own = []string{"x", "y", "z"}
	}
	return append([][]string{own}, usualOrders...)
}

// swapped finds two of the names that first appear against their order.
func swapped(names, order []string) (early, late string, found bool) {
	for i, early := range order {
		for _, late := range order[i+1:] {
			if at := slices.Index(names, late); at >= 0 && at < slices.Index(names, early) {
				return early, late, true
			}
		}
	}
	return "", "", false
}

// partsAlternate reports whether the names of parts go real, imaginary, real, imaginary.
func partsAlternate(names []string) bool {
	imaginaryIsDue := false
	for _, name := range names {
		isImaginary := slices.Contains(imaginaryNames, name)
		if !isImaginary && !slices.Contains(realNames, name) {
			continue
		}
		if isImaginary != imaginaryIsDue {
			return false
		}
		imaginaryIsDue = !imaginaryIsDue
	}
	return true
}
