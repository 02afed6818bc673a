package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/mthintrin/mthintrin/internal/cases"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/subject"
	"github.com/mthintrin/mthintrin/internal/ulp"
	"github.com/mthintrin/mthintrin/tables"
)

func defineEval(flags *flag.FlagSet) action { return selectionFlags(flags).eval }

func (s *selection) eval(_ context.Context, c console, args []string) error {
	if len(args) == 0 {
		return errors.New("eval needs a function and numbers, as in: mth eval cos 0 1 1e22")
	}
	f, err := subject.Find(args[0], subject.Elementwise())
	if err != nil {
		return err
	}
	numbers, arity := args[1:], len(f.Signature.Arguments(isa.Float64))
	if len(numbers) == 0 {
		return fmt.Errorf("eval needs numbers, as in: mth eval %s%s", subject.Name(f), strings.Repeat(" 2", arity))
	}
	if len(numbers)%arity != 0 {
		return fmt.Errorf("%s takes numbers %d at a time, but got %d", subject.Name(f), arity, len(numbers))
	}
	w := c.table()
	fmt.Fprintln(w, "call\ttype\tmode\tdecimal\thex")
	for fields := range slices.Chunk(numbers, arity) {
		for i, elem := range s.elems {
			// The widest type comes first. A number that only it holds is no mistake.
			if in, err := cases.Parse(fields, subject.ShapeOf(f, elem)); err == nil {
				s.printResults(w, f, elem, in)
			} else if i == 0 {
				return err
			} else {
				fmt.Fprintf(w, "%s(%s)\t%s\t-\t-\t%v\n", subject.Name(f), strings.Join(fields, ", "), elem, err)
			}
		}
	}
	return w.Flush()
}

func (s *selection) printResults(w io.Writer, f *tables.Function, elem isa.Elem, in ulp.Input) {
	shape := subject.ShapeOf(f, elem)
	arguments := shape.Fields(in)
	for i, x := range in.X[:shape.Floats] {
		arguments[i] = strconv.FormatFloat(x, 'g', -1, elem.Bits())
	}
	for _, mode := range s.modes {
		var decimal, hex []string
		for _, results := range subject.Ours(f, elem, mode).Eval([]ulp.Input{in}) {
			decimal, hex = append(decimal, strconv.FormatFloat(results[0], 'g', -1, elem.Bits())), append(hex, ulp.Hex(results[0]))
		}
		fmt.Fprintf(w, "%s(%s)\t%s\t%s\t%s\t%s\n", subject.Name(f), strings.Join(arguments, ", "), elem, mode, strings.Join(decimal, ", "), strings.Join(hex, ", "))
	}
}
