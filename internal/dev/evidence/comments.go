package evidence

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// AlgorithmFiles matches the sources of the algorithms, from the root of the checkout.
const AlgorithmFiles = "impl/*.go"

const worstPrefix = "// Worst known input: "

// algorithmStart matches the worst input that may end an algorithm's comment, and then
// captures the start of its declaration, and the function, mode, bits and suffix in its name.
var algorithmStart = regexp.MustCompile(`(?m)^(?:` + worstPrefix + `.*\n)?` +
	`((?://\n//mth:.*\n)?func ([A-Z]\w*)(Fast|Relaxed|Precise)(32|64|128)(AVX512)?\()`)

// WithWorstInputs returns the source of a file of algorithms, in which the comment of
// each algorithm that has records ends with its worst input.
func WithWorstInputs(source string, records []Record) string {
	return algorithmStart.ReplaceAllStringFunc(source, func(match string) string {
		parts := algorithmStart.FindStringSubmatch(match)
		declaration, function, mode, bits := parts[1], strings.ToLower(parts[2]), strings.ToLower(parts[3]), parts[4]
		f, err := catalogue.Find(function, catalogue.WithComplex(catalogue.Real()))
		if err != nil {
			return declaration
		}
		elem := "float" + bits
		if f.Family == tables.Complex {
			elem = "complex" + bits
		}
		measurements := slices.DeleteFunc(slices.Clone(records), func(r Record) bool {
			isForAVX512 := parts[5] != ""
			return r.Function != f.Name || r.Mode != mode || r.Truth.Elem.String() != elem || strings.HasPrefix(r.Level, isa.AVX512.String()) != isForAVX512
		})
		if len(measurements) == 0 {
			return declaration
		}
		worst := worstOf(measurements)
		input := catalogue.ShapeOf(f, worst.Truth.Elem).Written(worst.Worst, ulp.Hex)
		return fmt.Sprintf("%s%s, which errs by %s %s.\n%s", worstPrefix, input, measure.FormatULP(worst.MaxULP), unitOf(f, mode), declaration)
	})
}

// unitOf names the unit in which a function's errors are measured in the mode of this name.
func unitOf(f *tables.Function, modeName string) string {
	for mode := range isa.NumModes {
		if mode.String() == modeName && f.Promise(mode).OfLargerPart && f.Signature != tables.ToReal {
			return "ULP of the larger part"
		}
	}
	return "ULP"
}
