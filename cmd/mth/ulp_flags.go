package main

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/internal/dev/display"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// ulpOptions is the flags of `mth ulp`.
type ulpOptions struct {
	selection        // the first type that the function takes, and one mode
	flags            *flag.FlagSet
	ranges           []measure.Interval
	n                int64
	seed             uint64
	cases            []string
	exhaustive, json bool
	maxULP           float64
	goMath           bool
	library, symbol  string
	plot             string
}

func defineULP(flags *flag.FlagSet) action {
	o := &ulpOptions{selection: selection{allElems, []isa.Mode{isa.Fast}}, flags: flags, n: 1_000_000}
	modeFlag(flags, &o.modes, "fast")
	typeFlag(flags, &o.elems, "float64 or complex128")
	countFlag(flags, &o.n, "n", "the `number` of random inputs")
	flags.Uint64Var(&o.seed, "seed", 1, "the seed of the random inputs")
	flags.BoolVar(&o.exhaustive, "exhaustive", false, "try every float32, or every one in -range")
	flags.BoolVar(&o.json, "json", false, "print the report as JSON")
	flags.StringVar(&o.library, "lib", "", "measure a scalar function of this C `library`, such as libm.so.6")
	flags.StringVar(&o.symbol, "symbol", "", "the function's `name` in -lib (default: its name in C)")
	flags.Func("range", "draw inputs from `LO:HI`; repeat it for a second argument or an imaginary part (default: the whole domain and the special values)", func(text string) error {
		lo, hi, err := measure.ParseInterval(text)
		o.ranges = append(o.ranges, measure.Interval{Lo: lo, Hi: hi})
		return err
	})
	flags.Func("cases", "read inputs from this `file`, one a line; - is standard input", func(path string) error {
		o.cases = append(o.cases, path)
		return nil
	})
	flags.Func("max-ulp", "exit with status 1 on a fault or an error above this `bound`; 0.5 demands correct rounding, 1 less than 1 ULP", func(text string) (err error) {
		if o.maxULP, err = strconv.ParseFloat(text, 64); err != nil || !(o.maxULP >= 0) || math.IsInf(o.maxULP, 0) {
			return errors.New("use a number of ULPs, such as 0.5, 1 or 3.5")
		}
		return nil
	})
	flags.Func("impl", "`whose` function to measure: mth, or go for Go's math or math/cmplx (default mth)", func(text string) error {
		if o.goMath = strings.EqualFold(text, "go"); !o.goMath && !strings.EqualFold(text, "mth") {
			return errors.New("use mth or go, or -lib for a C library")
		}
		return nil
	})
	flags.StringVar(&o.plot, "plot", "", "draw error against input to this .png, .svg or .pdf `file`")
	return o.run
}

func (o *ulpOptions) given(name string) (given bool) {
	o.flags.Visit(func(f *flag.Flag) { given = given || f.Name == name })
	return given
}

// check refuses flags that would be ignored, and settles the type.
func (o *ulpOptions) check() error {
	for _, pair := range [][2]string{{"lib", "impl"}, {"lib", "mode"}, {"exhaustive", "n"}, {"exhaustive", "cases"}} {
		if o.given(pair[0]) && o.given(pair[1]) {
			return fmt.Errorf("-%s and -%s do not go together: use one of them", pair[0], pair[1])
		}
	}
	if o.exhaustive && !o.given("type") {
		o.elems = []isa.Elem{isa.Float32}
	}
	switch {
	case o.goMath && o.given("mode"):
		return errors.New("-impl go has no modes: leave out -mode")
	case o.symbol != "" && o.library == "":
		return errors.New("-symbol needs -lib, as in -lib libm.so.6 -symbol cos")
	case len(o.cases) > 0 && len(o.ranges) == 0 && o.given("n"):
		return errors.New("-cases tries the whole file: leave out -n, or add -range for random inputs too")
	case o.exhaustive && len(o.ranges) > 1:
		return errors.New("-exhaustive takes one -range at most")
	case o.plot == "":
		return nil
	}
	// A long run must not end in a plot that cannot be saved.
	if _, err := os.Stat(filepath.Dir(o.plot)); err != nil {
		return fmt.Errorf("cannot plot: %w", err)
	}
	return display.CheckPath(o.plot)
}
