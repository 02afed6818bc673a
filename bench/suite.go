package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/klauspost/cpuid/v2"

	"github.com/mthintrin/mthintrin/dispatch/bind"
)

// suite is a benchmark that a flag chooses, and whose times are pooled over processes.
type suite struct {
	chosen  *bool
	measure func() ([]row, error)
	write   func(io.Writer, []row) error
}

// row is the times of one subject, in an order that its suite knows.
type row struct {
	Name  string
	Times []float64
}

func (s suite) run() error {
	if *worker {
		rows, err := s.measure()
		if err != nil {
			return err
		}
		return json.NewEncoder(os.Stdout).Encode(rows)
	}
	var pooled []row
	for range *processes {
		rows, err := runWorker[row](bind.Level())
		if err != nil {
			return err
		}
		if pooled == nil {
			pooled = rows
		}
		for i, r := range rows {
			for j, time := range r.Times {
				better(&pooled[i].Times[j], time)
			}
		}
	}
	fmt.Printf("%s, level %s, best of %d rounds in each of %d processes\n\n", cpuid.CPU.BrandName, bind.Level(), *rounds, *processes)
	return s.write(os.Stdout, pooled)
}

// column is a figure of each row, for writeColumns.
type column struct {
	title string
	of    func(times []float64) float64
}

// ratio returns the column of one time over another.
func ratio(title string, numerator, denominator int) column {
	return column{title, func(times []float64) float64 { return times[numerator] / times[denominator] }}
}

// nanoseconds returns the column of one time.
func nanoseconds(title string, index int) column {
	return column{title + " ns", func(times []float64) float64 { return times[index] }}
}

// writeColumns prints a Markdown table that ends with each column's mean and extremes.
func writeColumns(w io.Writer, rows []row, columns ...column) error {
	table := newTable(w)
	line := func(name string, cell func(i int) string) {
		fmt.Fprintf(table, "| %s\t", name)
		for i := range columns {
			fmt.Fprintf(table, "| %s\t", cell(i))
		}
		fmt.Fprintln(table, "|")
	}
	line("Function", func(i int) string { return columns[i].title })
	line("---", func(int) string { return "---" })
	means, least, greatest := make([]geometricMean, len(columns)), make([]float64, len(columns)), make([]float64, len(columns))
	for n, r := range rows {
		line(r.Name, func(i int) string {
			figure := columns[i].of(r.Times)
			if n == 0 {
				least[i], greatest[i] = figure, figure
			}
			least[i], greatest[i] = math.Min(least[i], figure), math.Max(greatest[i], figure)
			means[i].add(figure, 1)
			return fmt.Sprintf("%.2f", figure)
		})
	}
	line("geometric mean", func(i int) string {
		if least[i] <= 0 {
			return "-"
		}
		return means[i].String()
	})
	line("least", func(i int) string { return fmt.Sprintf("%.2f", least[i]) })
	line("greatest", func(i int) string { return fmt.Sprintf("%.2f", greatest[i]) })
	return table.Flush()
}
