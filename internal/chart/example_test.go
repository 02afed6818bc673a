package chart_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/mthintrin/mthintrin/internal/chart"
	"github.com/mthintrin/mthintrin/internal/measure"
	"github.com/mthintrin/mthintrin/internal/ulp"
)

func ExampleChart_Save() {
	dir, err := os.MkdirTemp("", "chart")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)

	series := &chart.Series{Name: "mine"}
	for x, distance := range []float64{0.1, 0.4, 0.3} {
		series.Observe(measure.Case{Input: ulp.Input{X: [4]float64{float64(x)}}, ULP: distance})
	}
	path := filepath.Join(dir, "errors.svg")
	if err := (chart.Chart{Title: "Three errors", Series: []*chart.Series{series}, Bounds: []float64{1}}).Save(path); err != nil {
		panic(err)
	}
	picture, err := os.ReadFile(path)
	fmt.Println(strings.Contains(string(picture), "Three errors"), err)
	// Output: true <nil>
}
