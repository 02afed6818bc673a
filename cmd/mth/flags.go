package main

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

var negativeNumber = regexp.MustCompile(`^-([\d.∞]|(?i:inf|infinity|nan)([-+ij]|$))`)

// parseAnywhere takes flags from any place in args, and returns the rest.
// Package flag alone stops at the first argument, and takes -1 for a flag.
func parseAnywhere(flags *flag.FlagSet, args []string) (rest []string, err error) {
	for len(args) > 0 {
		arg := args[0]
		if arg == "--" {
			return append(rest, args[1:]...), nil
		}
		if len(arg) < 2 || arg[0] != '-' || negativeNumber.MatchString(arg) {
			rest, args = append(rest, arg), args[1:]
			continue
		}
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		f, words := flags.Lookup(name), 1
		if f == nil && name != "h" && name != "help" {
			var known []string
			flags.VisitAll(func(f *flag.Flag) { known = append(known, "-"+f.Name) })
			return nil, fmt.Errorf("unknown flag -%s: use %s", name, strings.Join(append(known, "-help"), ", "))
		}
		if f != nil && !hasValue {
			if _, isSwitch := f.Value.(interface{ IsBoolFlag() bool }); !isSwitch {
				words = min(2, len(args))
			}
		}
		if err := flags.Parse(args[:words]); err != nil {
			return nil, err
		}
		args = args[words:]
	}
	return rest, nil
}

// modeFlag sets modes to the one that -mode names.
func modeFlag(flags *flag.FlagSet, modes *[]isa.Mode, byDefault string) {
	flags.Func("mode", "the `mode`: fast, relaxed or precise (default "+byDefault+")", func(text string) error {
		mode, ok := isa.ParseMode(strings.ToLower(text))
		if !ok {
			return errors.New("use fast, relaxed or precise")
		}
		*modes = []isa.Mode{mode}
		return nil
	})
}

// typeFlag sets elems to the one that -type names.
func typeFlag(flags *flag.FlagSet, elems *[]isa.Elem, byDefault string) {
	flags.Func("type", "the `type`: float32, float64, complex64 or complex128 (default "+byDefault+")", func(text string) error {
		switch strings.ToLower(text) {
		case "float32", "f32", "32", "float", "single":
			*elems = []isa.Elem{isa.Float32}
		case "float64", "f64", "64", "double":
			*elems = []isa.Elem{isa.Float64}
		case "complex64", "c64":
			*elems = []isa.Elem{isa.Complex64}
		case "complex128", "c128":
			*elems = []isa.Elem{isa.Complex128}
		default:
			return errors.New("use float32 or float64, or complex64 or complex128")
		}
		return nil
	})
}

// selection is the types and modes that a command shows: all, unless flags choose.
type selection struct {
	elems []isa.Elem
	modes []isa.Mode
}

// allElems has the wider type of each family first.
var allElems = []isa.Elem{isa.Float64, isa.Float32, isa.Complex128, isa.Complex64}

// elemsOf returns the selected types that a function takes.
func (s *selection) elemsOf(f *tables.Function) []isa.Elem {
	return slices.DeleteFunc(slices.Clone(s.elems), func(e isa.Elem) bool { return !slices.Contains(f.Elems(), e) })
}

// functions returns those that take a selected type. So cos is the complex
// cosine only after -type, and complexcos always.
func (s *selection) functions() []*tables.Function {
	return slices.DeleteFunc(catalogue.WithComplex(catalogue.Elementwise()), func(f *tables.Function) bool { return len(s.elemsOf(f)) == 0 })
}

// find returns the functions with these names, or without any all that there are.
func (s *selection) find(names ...string) ([]*tables.Function, error) {
	functions, err := catalogue.FindAll(names, s.functions())
	if err != nil && len(s.elems) == 1 {
		return nil, fmt.Errorf("for -type %s: %w", s.elems[0], err)
	}
	return functions, err
}

func selectionFlags(flags *flag.FlagSet) *selection {
	s := &selection{allElems, []isa.Mode{isa.Fast, isa.Relaxed, isa.Precise}}
	typeFlag(flags, &s.elems, "both")
	modeFlag(flags, &s.modes, "all")
	return s
}

func countFlag(flags *flag.FlagSet, count *int64, name, usage string) {
	flags.Func(name, fmt.Sprintf("%s (default %d)", usage, *count), func(text string) error {
		n, err := strconv.ParseFloat(text, 64)
		if err != nil || n < 1 || n > 1e15 || n != math.Trunc(n) {
			return errors.New("use a whole number from 1 to 1e15, such as 5000 or 1e7")
		}
		*count = int64(n)
		return nil
	})
}
