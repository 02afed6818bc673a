package mpfr

import (
	"math"
	"strings"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// rotated holds the functions that C defines by f(z) = -i g(iz), or cos z = cosh iz.
var rotated = map[string]string{"sin": "sinh", "cos": "cosh", "tan": "tanh", "asin": "asinh", "atan": "atanh"}

// annexG returns the result of a complex function, named as in the tables, if a
// rule fixes it: those of C23's Annex G at zeros, infinities and NaN, and the
// special powers. It computes nothing with MPC, so that each can check the other.
func annexG(function string, elem isa.Elem, in ulp.Input) (truth ulp.ComplexTruth, fixed bool) {
	x, y := in.X[0], in.X[1]
	switch function {
	case "div":
		return quotient(elem, complex(x, y), complex(in.X[2], in.X[3]))
	case "mul":
		return product(elem, complex(x, y), complex(in.X[2], in.X[3]))
	case "pow":
		return power(elem, complex(x, y), complex(in.X[2], in.X[3]))
	case "powi", "powk":
		return power(elem, complex(x, y), complex(float64(in.N), 0))
	}
	hyperbolic, rotates := rotated[function]
	if !rotates {
		return lookUp(function, elem, x, y)
	}
	truth, fixed = lookUp(hyperbolic, elem, -y, x)
	if function != "cos" {
		truth.Re, truth.Im = truth.Im, negated(truth.Re)
	}
	return truth, fixed
}

func negated(p ulp.Part) ulp.Part {
	p.Nearest, p.Residual = -p.Nearest, -p.Residual
	return p
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// lookUp uses the symmetries to bring x + iy to where the function's table has it.
func lookUp(function string, elem isa.Elem, x, y float64) (truth ulp.ComplexTruth, fixed bool) {
	t, known := tables[function]
	switch {
	case !known:
		return truth, false
	case math.Signbit(y):
		truth, fixed = lookUp(function, elem, x, math.Abs(y))
		truth.Im = negated(truth.Im)
		return truth, fixed
	case math.Signbit(x) && t.parity != neither:
		truth, fixed = lookUp(function, elem, math.Abs(x), y)
		if t.parity == odd {
			truth.Re = negated(truth.Re)
		} else {
			truth.Im = negated(truth.Im)
		}
		return truth, fixed
	}
	for _, r := range t.rows {
		if matches(r.x, x) && matches(r.y, y) {
			return ulp.ComplexTruth{Re: part(elem, r.re, y), Im: part(elem, r.im, y)}, true
		}
	}
	return ulp.Exactly(elem, ulp.ByPart, math.NaN(), math.NaN()), !isFinite(x) || !isFinite(y)
}

func matches(c class, x float64) bool {
	switch c {
	case "finite":
		return isFinite(x)
	case "any":
		return true
	}
	p := part(isa.Float64, value(c), 0)
	return ulp.Same(x, p.Nearest) || p.AnySign && math.Abs(x) == p.Nearest
}

// part evaluates a table's entry for an argument whose imaginary part is y.
func part(elem isa.Elem, v value, y float64) (p ulp.Part) {
	text, factor, _ := strings.Cut(string(v), " ")
	text, p.AnySign = strings.CutPrefix(text, "±")
	text, negative := strings.CutPrefix(text, "-")
	p.Elem, p.Nearest = elem, map[string]float64{"0": 0, "1": 1, "∞": math.Inf(1), "NaN": math.NaN()}[text]
	if quarters := map[string]float64{"π/4": 1, "π/2": 2, "3π/4": 3, "π": 4}[text]; quarters > 0 {
		const piHi = 0x1.921fb54442d18p+1 // ends in three zero bits, so its multiples here are exact
		hi, lo := float64(quarters*piHi/4), float64(quarters*(math.Pi-piHi)/4)
		p.Nearest = ulp.Round(elem, hi)
		p.Residual = math.Ldexp(hi-p.Nearest+lo, ulp.FormatOf(elem).Precision-1-math.Ilogb(hi))
	}
	sin, cos := math.Sincos(y)
	if negative || map[string]float64{"cos y": cos, "sin y": sin, "sin 2y": sin * cos}[factor] < 0 {
		return negated(p)
	}
	return p
}
