package main

import (
	"flag"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mthintrin/mthintrin/internal/isa"
)

var chartPath = flag.String("chart", "", "with -peers: also draw the ratios to this .png, .svg or .pdf `file`")

// saveChart draws each function's time over the best peer's.
func saveChart(path string, timings []timing) error {
	var names []string
	var points [isa.NumModes][isa.NumReals]plotter.XYs
	for _, t := range timings {
		if t.Peers[oneULP].Time == 0 {
			continue
		}
		if !slices.Contains(names, t.Function) {
			names = append(names, t.Function)
		}
		for mode, time := range t.Ours {
			x := float64(len(names)-1) + 0.22*float64(mode-1)
			points[mode][t.Elem] = append(points[mode][t.Elem], plotter.XY{X: x, Y: time / t.Peers[rivalClass[mode]].Time})
		}
	}
	if names == nil {
		return fmt.Errorf("nothing to draw to %s: no peer was raced", path)
	}
	p := plot.New()
	p.Title.Text, p.Y.Label.Text = "Our time over the fastest peer's: below 1 is a win", "ratio"
	p.NominalX(names...)
	p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = 1, text.XRight, text.YCenter
	level := plotter.NewFunction(func(float64) float64 { return 1 })
	p.Add(plotter.NewGrid(), level)
	colors := [isa.NumModes]color.RGBA{{0, 114, 178, 255}, {230, 159, 0, 255}, {0, 158, 115, 255}}
	for mode := range isa.NumModes {
		for elem, shape := range []draw.GlyphDrawer{draw.RingGlyph{}, draw.CircleGlyph{}} {
			dots := &plotter.Scatter{XYs: points[mode][elem], GlyphStyle: draw.GlyphStyle{Color: colors[mode], Radius: 3, Shape: shape}}
			p.Add(dots)
			p.Legend.Add(fmt.Sprintf("%s %s, against %s", mode, isa.Elem(elem), [...]string{"1 ULP", "4 ULP", "1 ULP"}[mode]), dots)
		}
	}
	p.Legend.Top = true
	p.Y.Min, p.Y.Max, p.Y.Scale = min(p.Y.Min, 0.25), max(p.Y.Max, 8), plot.LogScale{}
	p.Y.Tick.Marker = plot.ConstantTicks{{Value: 0.25, Label: "0.25"}, {Value: 0.5, Label: "0.5"}, {Value: 1, Label: "1"}, {Value: 2, Label: "2"}, {Value: 4, Label: "4"}}
	return p.Save(10*vg.Inch, 5*vg.Inch, path)
}
