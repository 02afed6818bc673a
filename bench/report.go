package main

import (
	"fmt"
	"io"
	"math"
	"text/tabwriter"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// geometricMean collects ratios, and ignores those with a missing side.
type geometricMean struct {
	logs  float64
	count int
}

// add returns the ratio as a cell of a table.
func (g *geometricMean) add(numerator, denominator float64) string {
	if numerator == 0 || denominator == 0 {
		return "-"
	}
	g.logs, g.count = g.logs+math.Log(numerator/denominator), g.count+1
	return fmt.Sprintf("%.2f", numerator/denominator)
}

func (g geometricMean) String() string {
	if g.count == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f", math.Exp(g.logs/float64(g.count)))
}

func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 1, ' ', 0) }

// rivalClass is the class that each mode is priced against.
var rivalClass = [isa.NumModes]class{isa.Fast: oneULP, isa.Relaxed: fourULP, isa.Precise: oneULP}

// writeRatios prints a Markdown table of our times, and their ratios to the peers'.
func writeRatios(w io.Writer, timings []timing) error {
	table := newTable(w)
	fmt.Fprintln(table, "| Function\t| Type\t| fast ns\t| relaxed ns\t| precise ns\t| fast / 1 ULP\t| relaxed / 4 ULP\t| precise / 1 ULP\t| precise / exact\t| math / fast\t| scalar / math\t| Best 1 ULP, 4 ULP\t|")
	fmt.Fprintln(table, "|---\t|---\t|---\t|---\t|---\t|---\t|---\t|---\t|---\t|---\t|---\t|---\t|")
	var modes [isa.NumModes]geometricMean
	var exact, speedUp, scalar geometricMean
	for _, t := range timings {
		fmt.Fprintf(table, "| %s\t| %s\t| %.2f\t| %.2f\t| %.2f\t", t.Function, t.Elem, t.Ours[0], t.Ours[1], t.Ours[2])
		for mode, time := range t.Ours {
			fmt.Fprintf(table, "| %s\t", modes[mode].add(time, t.Peers[rivalClass[mode]].Time))
		}
		best, scalarMean := "-", new(geometricMean)
		if t.Peers[oneULP].Time > 0 {
			scalarMean = &scalar
			best = t.Peers[oneULP].Name + ", " + t.Peers[fourULP].Name
		}
		fmt.Fprintf(table, "| %s\t| %s\t| %s\t| %s\t|\n", exact.add(t.Ours[isa.Precise], t.Peers[correctlyRounded].Time),
			speedUp.add(t.Math, t.Ours[isa.Fast]), scalarMean.add(t.Scalar, t.Math), best)
	}
	fmt.Fprintf(table, "| geometric mean\t|\t|\t|\t|\t| %s\t| %s\t| %s\t| %s\t| %s\t| %s\t|\t|\n", modes[0], modes[1], modes[2], exact, speedUp, scalar)
	return table.Flush()
}

// writeLevels prints how many times as fast as Go's math each level is, and as
// the level before it. timings is by level, each in the same order.
func writeLevels(w io.Writer, levels []isa.Level, timings [][]timing) error {
	table := newTable(w)
	fmt.Fprintln(table, "| Level\t| Mode\t| math / ours\t| least\t| level below / ours\t| least\t|")
	fmt.Fprintln(table, "|---\t|---\t|---\t|---\t|---\t|---\t|")
	for i, level := range levels {
		for mode := range isa.NumModes {
			fmt.Fprintf(table, "| %s\t| %s\t| %s\t", level, mode, speedUps(timings[i], mode, func(j int) float64 { return timings[i][j].Math }))
			below := "-\t| -"
			if i > 0 {
				below = speedUps(timings[i], mode, func(j int) float64 { return timings[i-1][j].Ours[mode] })
			}
			fmt.Fprintf(table, "| %s\t|\n", below)
		}
	}
	return table.Flush()
}

// speedUps returns two cells: the mean and the least of the rival's time over ours.
func speedUps(timings []timing, mode isa.Mode, rival func(int) float64) string {
	var mean geometricMean
	least, where := math.Inf(1), ""
	for j, t := range timings {
		mean.add(rival(j), t.Ours[mode])
		if ratio := rival(j) / t.Ours[mode]; ratio < least {
			least, where = ratio, fmt.Sprint(t.Function, " ", t.Elem)
		}
	}
	return fmt.Sprintf("%s\t| %.2f (%s)", mean, least, where)
}
