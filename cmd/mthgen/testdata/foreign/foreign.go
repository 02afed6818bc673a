// Package foreign hides all that it can from the formulas that call it.
package foreign

import (
	"math"

	"example.com/user/foreign/internal/secret"
)

type unit float64

const (
	third      = 1.0 / 3
	tiny       = 0x1p-1000
	Inch  unit = 2.54
)

// Curve has only hidden fields, one of them embedded and of a hidden type.
type Curve struct {
	knots []knot
	*scaling
	note map[string]int
}

type knot struct{ x, y float64 }

type scaling struct{ factor unit }

func (s scaling) apply(y float64) float64 { return float64(s.factor*Inch)*y*third + tiny }

func NewCurve(factor float64, xy ...float64) *Curve {
	c := &Curve{scaling: &scaling{unit(factor)}}
	for i := 0; i < len(xy); i += 2 {
		c.knots = append(c.knots, knot{xy[i], xy[i+1]})
	}
	return c
}

func (c *Curve) At(x float64) float64 {
	if len(c.knots) < 2 {
		panic(tooFew{len(c.knots)})
	}
	low, high := 0, len(c.knots)-1
	for high-low > 1 {
		if middle := (low + high) / 2; c.knots[middle].x > x {
			high = middle
		} else {
			low = middle
		}
	}
	a, b := c.knots[low], c.knots[high]
	return c.apply(a.y + (x-a.x)/(b.x-a.x)*(b.y-a.y))
}

type tooFew struct{ knots int }

var Default = NewCurve(1, 0, 0, 1, 2, 3, 3)

// This table has the name of one in the formulas' package, and of one in the library.
var table = [...]float64{10, 20, 30}

var bias = math.Exp(0)

func SetBias(b float64) { bias = b }

func Biased(i int) float64 { return table[i] + bias + secret.Offset + edited[0] }

// This one changes only through a pointer.
var edited = [...]float64{1000}

func init() {
	p := &edited
	p[0] = 0
}

// Vector is a column with hidden fields.
type Vector struct{ x, y float32 }

func (v Vector) Turned(angle float64) Vector {
	sin, cos := math.Sincos(angle)
	return Vector{v.x*float32(cos) - v.y*float32(sin), v.x*float32(sin) + v.y*float32(cos)}
}

type Series[T float32 | float64] struct{ terms []T }

func (s Series[T]) At(x T) (sum T) {
	for _, term := range s.terms {
		sum *= x
		sum += term
	}
	return sum
}
