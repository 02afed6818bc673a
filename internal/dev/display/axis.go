package display

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"

	"github.com/mthintrin/mthintrin/accuracy/measure"
)

// axis places the values of an interval. The plotting library sees only the
// places, since its own arithmetic overflows on the extremes of float64.
type axis struct {
	measure.Interval
	place func(float64) float64
	ticks plot.Ticker
}

func linear(v measure.Interval) axis {
	return axis{v, func(x float64) float64 { return x }, plot.DefaultTicks{}}
}

func inputAxis(v measure.Interval) axis {
	size := max(math.Abs(v.Lo), math.Abs(v.Hi))
	switch width := v.Hi - v.Lo; {
	case v.Wide():
		marks := []float64{0}
		for _, exponent := range []int{0, 300, -300, 30, -30, 3, -3, 10, -10, 100, -100, 1, -1, 6, -6, 20, -20} {
			marks = append(marks, powerOfTen(exponent), -powerOfTen(exponent))
		}
		return marked(v, signedMagnitude, append(marks, v.Lo, v.Hi))
	case width == 0:
		return marked(v, func(float64) float64 { return 0 }, []float64{v.Lo})
	case size > 1e6 || width < 1e-4*max(size, 1): // default labels would be too long
		return marked(v, func(x float64) float64 { return (x - v.Lo) / width }, []float64{v.Lo, v.Hi, v.Lo + width/2})
	}
	return linear(v)
}

func powerOfTen(exponent int) float64 {
	x, _ := strconv.ParseFloat("1e"+strconv.Itoa(exponent), 64) // math.Pow10 is not correctly rounded
	return x
}

// signedMagnitude shows every binade of both signs, with most room for those near 1.
func signedMagnitude(x float64) float64 {
	const evenBinades, belowAll = 6, -1100
	fraction, exponent := math.Frexp(math.Abs(x))
	binade := max(float64(exponent)+math.Log2(fraction), belowAll)
	return math.Copysign(math.Asinh(binade/evenBinades)-math.Asinh(belowAll/evenBinades), x)
}

func errorAxis(top float64) axis {
	const linearUpTo, allBitsWrong = 12, 1e16
	v := measure.Interval{Hi: min(top, allBitsWrong)}
	if top <= linearUpTo {
		var marks []float64
		for mark := 0.0; mark <= top; mark += 0.5 {
			marks = append(marks, mark)
		}
		return marked(v, linear(v).place, marks)
	}
	marks := []float64{0}
	for exponent := range 17 {
		marks = append(marks, powerOfTen(exponent))
	}
	return marked(v, func(y float64) float64 { return math.Asinh(math.Asinh(y)) }, marks)
}

// marked labels each of the marks that leaves room for those before it.
func marked(v measure.Interval, place func(float64) float64, marks []float64) axis {
	room := (place(v.Hi) - place(v.Lo)) / 14
	var ticks plot.ConstantTicks
	for _, mark := range marks {
		crowds := func(t plot.Tick) bool { return math.Abs(t.Value-place(mark)) < room }
		if v.Lo <= mark && mark <= v.Hi && !slices.ContainsFunc(ticks, crowds) {
			digits := -1
			if v.Wide() {
				digits = 4
			}
			ticks = append(ticks, plot.Tick{Value: place(mark), Label: strconv.FormatFloat(mark, 'g', digits, 64)})
		}
	}
	return axis{v, place, ticks}
}
