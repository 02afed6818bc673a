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

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

func defineEval(flags *flag.FlagSet) action { return selectionFlags(flags).eval }

func (s *selection) eval(_ context.Context, c console, args []string) error {
	if len(args) == 0 {
		return errors.New("eval needs a function and numbers, as in: mth eval cos 0 1 1e22")
	}
	found, err := s.find(args[0])
	if err != nil {
		return err
	}
	f, elems := found[0], s.elemsOf(found[0])
	shape := catalogue.ShapeOf(f, elems[0])
	numbers, err := measure.SplitNumbers(args[1:], shape)
	if err != nil {
		return err
	}
	arity := shape.Arguments()
	if len(numbers) == 0 {
		return fmt.Errorf("eval needs numbers, as in: mth eval %s%s", catalogue.Name(f), strings.Repeat(" 2", arity))
	}
	if len(numbers)%arity != 0 && shape.Complex {
		return fmt.Errorf("%s takes numbers %d at a time, where 1+2i counts as two, but got %d", catalogue.Name(f), arity, len(numbers))
	}
	if len(numbers)%arity != 0 {
		return fmt.Errorf("%s takes numbers %d at a time, but got %d", catalogue.Name(f), arity, len(numbers))
	}
	w := c.table()
	fmt.Fprintln(w, "call\ttype\tmode\tdecimal\thex")
	for fields := range slices.Chunk(numbers, arity) {
		for i, elem := range elems {
			// The widest type comes first. A number that only it holds is no mistake.
			if in, err := measure.ParseInput(fields, catalogue.ShapeOf(f, elem)); err == nil {
				s.printResults(w, f, elem, in)
			} else if i == 0 {
				return err
			} else {
				fmt.Fprintf(w, "%s(%s)\t%s\t-\t-\t%v\n", catalogue.Name(f), strings.Join(fields, ", "), elem, err)
			}
		}
	}
	return w.Flush()
}

func (s *selection) printResults(w io.Writer, f *tables.Function, elem isa.Elem, in ulp.Input) {
	decimal := func(x float64) string { return strconv.FormatFloat(x, 'g', -1, elem.Part().Bits()) }
	for _, mode := range s.modes {
		ours := catalogue.Ours(f, elem, mode)
		var out ulp.Input
		for i, results := range ours.Eval([]ulp.Input{in}) {
			out.X[i] = results[0]
		}
		results := ulp.Shape{Floats: ours.Results, Complex: ours.Complex}
		fmt.Fprintf(w, "%s(%s)\t%s\t%s\t%s\t%s\n", catalogue.Name(f), ours.Written(in, decimal), elem, mode, results.Written(out, decimal), results.Written(out, ulp.Hex))
	}
}
