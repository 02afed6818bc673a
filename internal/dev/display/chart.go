// Package display draws charts of error against input, and progress bars.
package display

import (
	"fmt"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mthintrin/mthintrin/accuracy/measure"
)

// capacity is the most points of each kind that a Series keeps.
const capacity = 4000

// Series is the errors of one function, thinned so that memory is bounded and
// the largest survive.
type Series struct {
	Name string
	// typical holds every stride-th case, and peaks the worst since the one before.
	typical, peaks plotter.XYs
	faults         plotter.XYs
	seen, stride   int
}

// Observe adds a case, placed by its first argument.
func (s *Series) Observe(c measure.Case) {
	point := plotter.XY{X: c.X[0], Y: c.ULP}
	switch {
	case math.IsNaN(point.X) || math.IsInf(point.X, 0):
		return
	case c.Fault() != "":
		if len(s.faults) < capacity {
			s.faults = append(s.faults, point)
		}
		return
	}
	if s.stride = max(s.stride, 1); s.seen == capacity*s.stride {
		for i := range capacity / 2 {
			s.typical[i], s.peaks[i] = s.typical[2*i], higher(s.peaks[2*i], s.peaks[2*i+1])
		}
		s.typical, s.peaks, s.stride = s.typical[:capacity/2], s.peaks[:capacity/2], 2*s.stride
	}
	if last := len(s.peaks) - 1; s.seen%s.stride == 0 {
		s.typical, s.peaks = append(s.typical, point), append(s.peaks, point)
	} else {
		s.peaks[last] = higher(s.peaks[last], point)
	}
	s.seen++
}

func higher(a, b plotter.XY) plotter.XY {
	if b.Y > a.Y {
		return b
	}
	return a
}

// Chart is a plot to be drawn.
type Chart struct {
	Title, XLabel string
	Series        []*Series // later ones are drawn on top
	Bounds        []float64 // in ULPs
}

// CheckPath returns an error unless Save knows the format that the path names.
func CheckPath(path string) error {
	if !slices.Contains([]string{".png", ".svg", ".pdf"}, strings.ToLower(filepath.Ext(path))) {
		return fmt.Errorf("cannot plot to %q: use a name that ends in .png, .svg or .pdf", path)
	}
	return nil
}

var (
	palette  = []color.RGBA{{0, 114, 178, 255}, {230, 159, 0, 255}, {0, 158, 115, 255}}
	faultRed = color.RGBA{213, 30, 0, 255}
)

// Save draws the chart to a file.
func (c Chart) Save(path string) error {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = c.Title, c.XLabel, "error (ULP)"
	p.Legend.Top, p.Legend.Padding, p.Legend.XOffs = true, 2, -12
	x, y := c.axes()
	for i, s := range c.Series {
		dots := draw.GlyphStyle{Color: palette[i%len(palette)], Radius: 0.8, Shape: draw.BoxGlyph{}}
		if addPoints(p, place(slices.Concat(s.typical, s.peaks), x, y), dots); s.Name != "" {
			dots.Radius = 3
			p.Legend.Add(s.Name, &plotter.Scatter{GlyphStyle: dots})
		}
		if len(s.faults) > 0 {
			crosses := draw.GlyphStyle{Color: faultRed, Radius: 3, Shape: draw.CrossGlyph{}}
			p.Legend.Add("special-value fault", addPoints(p, place(s.faults, x, y), crosses))
		}
	}
	for i, bound := range c.Bounds {
		line := plotter.NewFunction(func(float64) float64 { return y.place(bound) })
		line.Samples, line.Dashes = 2, []vg.Length{vg.Length(3 + 4*i), 3}
		p.Add(line)
		p.Legend.Add(fmt.Sprintf("%g ULP", bound), line)
	}
	p.X.Min, p.X.Max, p.X.Tick.Marker = x.place(x.Lo), x.place(x.Hi), x.ticks
	// The top is left to the legend.
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0, y.place(y.Hi)*(1.1+0.06*float64(len(c.Series)+len(c.Bounds))), y.ticks
	return p.Save(9*vg.Inch, 5*vg.Inch, path)
}

func addPoints(p *plot.Plot, points plotter.XYs, style draw.GlyphStyle) *plotter.Scatter {
	scatter := &plotter.Scatter{XYs: points, GlyphStyle: style}
	p.Add(scatter)
	return scatter
}

func place(points plotter.XYs, x, y axis) (placed plotter.XYs) {
	for _, point := range points {
		placed = append(placed, plotter.XY{X: x.place(point.X), Y: y.place(min(point.Y, y.Hi))})
	}
	return placed
}

func (c Chart) axes() (x, y axis) {
	var inputs []float64
	top := slices.Max(append([]float64{0.5}, c.Bounds...))
	for _, s := range c.Series {
		for _, point := range slices.Concat(s.typical, s.peaks, s.faults) {
			if inputs = append(inputs, point.X); !math.IsInf(point.Y, 0) {
				top = max(top, point.Y)
			}
		}
	}
	if len(inputs) == 0 {
		inputs = []float64{0}
	}
	return inputAxis(measure.Interval{Lo: slices.Min(inputs), Hi: slices.Max(inputs)}), errorAxis(top)
}
