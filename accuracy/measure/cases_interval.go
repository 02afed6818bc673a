package measure

import (
	"errors"
	"regexp"
	"strings"

	"github.com/mthintrin/mthintrin/internal/isa"
)

var intervalSeparator = regexp.MustCompile(`\s*(:|,|\.\.)\s*|\s+`)

// ParseInterval reads "LO:HI". A comma, two points or a space may stand for the
// colon, and square brackets may enclose it.
func ParseInterval(text string) (lo, hi float64, err error) {
	ends := intervalSeparator.Split(strings.Trim(text, "[] "), -1)
	if len(ends) == 2 && !strings.Contains(text, "...") {
		lo, errLo := ParseFloat(ends[0], isa.Float64)
		hi, errHi := ParseFloat(ends[1], isa.Float64)
		if errLo == nil && errHi == nil && lo <= hi {
			return lo, hi, nil
		}
	}
	return 0, 0, errors.New("use LO:HI with LO <= HI, such as -10:10, 0x1p-3:1 or 0:inf")
}
