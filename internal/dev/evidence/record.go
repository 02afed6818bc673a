// Package evidence keeps the measurements behind the table in docs/accuracy.md.
//
// They are tab-separated files in data/, one for each method and level.
// The command in cmd writes them.
package evidence

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/vectors"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Dir is where the files are, from the root of the checkout.
const Dir = "internal/dev/evidence/data"

// GoMath stands in place of a mode for Go's math package.
const GoMath = "go"

// The methods.
const (
	Exhaustive = "exhaustive"
	Sampled    = "sampled"
	Complex    = "complex" // sampled too, in files with other columns
)

// Record is one measurement of a function on one type in one mode.
type Record struct {
	Method, Level string // from the file's name
	Function      string // as in the tables
	Mode          string
	Inputs        int64
	Faults        int64
	Misrounded    int64
	MaxULP        float64

	// The worst case, with its true value so that tests need no MPFR.
	Worst  ulp.Input
	Result int
	Truth  ulp.Truth // of a complex function, only the type
	Parts  ulp.ComplexTruth
}

// NewRecord sums up a tally. Where every result was exact, the worst input is zero.
func NewRecord(s measure.Subject, mode string, t measure.Tally) (Record, error) {
	r := Record{Function: s.Function, Mode: mode, Inputs: t.Inputs, Faults: t.Faults, Misrounded: t.Misrounded, MaxULP: t.MaxULP()}
	if r.MaxULP > 0 {
		r.Worst, r.Result = t.Worst[0].Input, t.Worst[0].Result
	}
	if s.Complex {
		oracle, err := mpfr.NewComplex(s.Function)
		if err != nil {
			return Record{}, err
		}
		r.Truth.Elem, r.Parts = s.Type(), oracle.Truth(s.Elem, r.Worst)
		return r, nil
	}
	oracle, err := mpfr.New(s.Function)
	if err != nil {
		return Record{}, err
	}
	r.Truth = oracle.Truth(r.Result, s.Elem, r.Worst)
	return r, nil
}

func header(method string) string {
	const counts = "function\tbits\tmode\tinputs\tfaults\tmisrounded\tmax_ulp\t"
	if method == Complex {
		return counts + "worst, as in internal/dev/vectors\n"
	}
	return counts + "x\ty\tn\tresult\tnearest\tresidual\n"
}

func (r Record) line() string {
	counts := fmt.Sprintf("%s\t%d\t%s\t%d\t%d\t%d\t%g\t", r.Function, r.Truth.Elem.Bits(), r.Mode, r.Inputs, r.Faults, r.Misrounded, r.MaxULP)
	if r.Truth.Elem.IsComplex() {
		return counts + vectors.ComplexCase{Input: r.Worst, Truth: r.Parts}.Line()
	}
	return counts + fmt.Sprintf("%x\t%x\t%d\t%d\t%x\t%.6g\n", r.Worst.X[0], r.Worst.X[1], r.Worst.N, r.Result, r.Truth.Nearest, r.Truth.Residual)
}

func (r *Record) parse(line string) error {
	var bits int
	if _, err := fmt.Sscan(line, &r.Function, &bits, &r.Mode, &r.Inputs, &r.Faults, &r.Misrounded, &r.MaxULP); err != nil {
		return err
	}
	const counts = 7
	rest := strings.Join(strings.Fields(line)[counts:], " ")
	if r.Method == Complex {
		worst, err := vectors.ParseComplex(rest)
		r.Worst, r.Parts, r.Truth.Elem = worst.Input, worst.Truth, worst.Truth.Re.Elem+isa.Complex64
		return err
	}
	if bits == isa.Float64.Bits() {
		r.Truth.Elem = isa.Float64
	}
	_, err := fmt.Sscan(rest, &r.Worst.X[0], &r.Worst.X[1], &r.Worst.N, &r.Result, &r.Truth.Nearest, &r.Truth.Residual)
	return err
}

func read(path string) (records []Record, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	method, level, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".tsv"), "-")
	level = strings.ReplaceAll(level, "_", " ")
	for line := range strings.Lines(strings.TrimPrefix(strings.ReplaceAll(string(text), "\r", ""), header(method))) {
		r := Record{Method: method, Level: level}
		if err := r.parse(line); err != nil {
			return nil, fmt.Errorf("%s: line %q: %w", path, line, err)
		}
		records = append(records, r)
	}
	return records, nil
}

// Load returns the records of every file in dir.
func Load(dir string) (all []Record, err error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.tsv"))
	for _, path := range paths {
		records, err := read(path)
		if err != nil {
			return nil, err
		}
		all = append(all, records...)
	}
	return all, err
}

// Store puts records in the file of a method and level, in place of any older
// ones for the same function, type and mode.
func Store(dir, method, level string, records []Record) error {
	path := filepath.Join(dir, method+"-"+level+".tsv")
	old, err := read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	order := func(a, b Record) int {
		return cmp.Or(cmp.Compare(a.Function, b.Function), cmp.Compare(a.Truth.Elem, b.Truth.Elem), cmp.Compare(a.Mode, b.Mode))
	}
	all := slices.Concat(records, old)
	slices.SortStableFunc(all, order)
	var text strings.Builder
	for _, r := range slices.CompactFunc(all, func(a, b Record) bool { return order(a, b) == 0 }) {
		text.WriteString(r.line())
	}
	return os.WriteFile(path, []byte(header(method)+text.String()), 0o666)
}
