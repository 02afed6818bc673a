// Package shared is what the random formulas use of another package.
package shared

// Uniform has one of each kind of data.
type Uniform struct {
	Count  int
	Scale  float64
	Narrow []float32
	Wide   []float64
	Shorts [5]int16
	Pairs  []Pair
	Rows   [][]float64
	Next   *Uniform
	line
}

type line struct{ slope, offset float32 }

func (l *line) Hidden(x float32) float32 { return l.slope*x + l.offset + drift }

type Pair struct{ A, B float64 }

func (p Pair) Norm() float64 { return p.A*p.A + p.B*p.B }

var (
	Gain  = float32(1)
	Steps = []float32{1, 2}
	drift = float32(1)
	knots = [5]float32{0.5, -3, 7, 1e-3, 11}
)

// A kernel that froze a variable at its first value would be wrong.
func init() { Gain, Steps, drift = 1.75, []float32{0.25, -4, 9}, 0.125 }

func Knot(i int) float32 { return knots[i] }

func First(row []float64) float64 {
	if len(row) == 0 {
		return -1
	}
	return row[0]
}

// Tame replaces NaN, whose bits Go does not promise.
func Tame[T float32 | float64](x T) T {
	if x != x {
		return 1.5
	}
	return x
}

type number interface {
	float32 | float64 | int | int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
}

func Halve[T number](x *T) { *x /= 2 }
