package half

import (
	"fmt"
	"strconv"
)

// String formats x.Float32() as fmt's %v does.
func (x Float16) String() string { return shortest(x.Float32()) }

// String formats x.Float32() as fmt's %v does.
func (x BFloat16) String() string { return shortest(x.Float32()) }

// Format implements [fmt.Formatter]. The verbs %v, %e, %f, %g and %x, and their
// capitals, print x.Float32(), and %s and %q print x.String(). The verbs %d, %b,
// %o and %#v print the bits. For the bits in hexadecimal, print uint16(x).
func (x Float16) Format(f fmt.State, verb rune) { format(f, verb, x.Float32(), uint16(x)) }

// Format implements [fmt.Formatter], with the verbs of [Float16.Format].
func (x BFloat16) Format(f fmt.State, verb rune) { format(f, verb, x.Float32(), uint16(x)) }

func shortest(x float32) string { return strconv.FormatFloat(float64(x), 'g', -1, 32) }

func format(f fmt.State, verb rune, value float32, bits uint16) {
	directive := fmt.FormatString(f, verb)
	switch verb {
	case 'e', 'E', 'f', 'F', 'g', 'G', 'x', 'X':
		fmt.Fprintf(f, directive, value)
	case 's', 'q':
		fmt.Fprintf(f, directive, shortest(value))
	case 'v':
		if f.Flag('#') { // Go syntax, in which a constant of these types is its bits
			fmt.Fprintf(f, directive, bits)
		} else {
			fmt.Fprintf(f, directive, value)
		}
	default:
		fmt.Fprintf(f, directive, bits)
	}
}
