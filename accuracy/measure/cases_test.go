package measure

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/isa"
)

var (
	unary   = ulp.Shape{Elem: isa.Float64, Floats: 1}
	unary32 = ulp.Shape{Elem: isa.Float32, Floats: 1}
	binary  = ulp.Shape{Elem: isa.Float64, Floats: 2}
	power   = ulp.Shape{Elem: isa.Float64, Floats: 1, ExponentBits: 32}

	unaryComplex  = ulp.Shape{Elem: isa.Float64, Floats: 2, Complex: true}
	binaryComplex = ulp.Shape{Elem: isa.Float64, Floats: 4, Complex: true}
	powerComplex  = ulp.Shape{Elem: isa.Float64, Floats: 2, Complex: true, ExponentBits: 32}
)

func readAll(r io.Reader, shape ulp.Shape) (inputs []ulp.Input, _ error) {
	for in, err := range ReadCases("f", r, shape) {
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, in)
	}
	return inputs, nil
}

type sample struct {
	shape      ulp.Shape
	text, want string
}

var accepted = []sample{
	{unary, "1\n-2.5e0\n0x1.8p+1\n0X1P-1\n0x1.8\n.5\n+7.", "1 -2.5 3 0.5 1.5 0.5 7"},
	{unary, "Inf\n-INF\nInfinity\nNaN\n-nan\n-0\n5e-324", "+Inf -Inf +Inf NaN NaN -0 5e-324"},
	{unary, "nan\n1", "NaN 1"},
	{unary, "\ufeff# note\r\n\r\nx (radians)\r\n 1 # one\r\n,,\r\n2,\r\n", "1 2"},
	{unary, "1\r2\r", "1 2"},
	{unary, "\xff\xfex\x00\n\x001\x00\r\x00\n\x002\x00", "1 2"},
	{unary, "\xfe\xff\x001\x00\n\x002", "1 2"},
	{unary, "# caf\xe9\n−1.5\u00a0\n1.5f,\n0x1p1f\n0x1.fp0", "-1.5 1.5 2 1.9375"},
	{unary32, "0.1\n1.00000005960464477539062500001", "0.10000000149011612 1.0000001192092896"},
	{binary, "x1,x2\n1 2\n3\t4\n5,6\n7 ; 8\n\"9\", \"10\",\"\"", "1 2 3 4 5 6 7 8 9 10"},
	{power, "1.5 -3", "1.5 -3"},
	{power, "# x n\n1.5e+00 3.000000000000000000e+00\n2 -4.0\n3 1D2\n4 010\n5 -0.0", "1.5 3 2 -4 3 100 4 10 5 0"},
	{ulp.Shape{Elem: isa.Float64, Floats: 1, ExponentBits: 64}, "1 9.007199254740993e+15", "1 9007199254740993"},
	{unary, "1.0D+00\n-2.5d-1\n3Q0\n0.1+101\n0.1-100\n0x1.dp0", "1 -0.25 3 1e+100 1e-101 1.8125"},
	{unaryComplex, "(1.0D+00,2.0D+00)", "1 2"},
	{binary, "1.#INF00,-1.#INF\n-1.#IND 1.#QNAN0 # printed on Windows\n1. 2.#two", "+Inf -Inf NaN NaN 1 2"},
	{binary, "sep=;\nx;y\n1;2", "1 2"},
	{binary, "```csv\nx,y\n1,2\n```", "1 2"},
	{binary, "# y and x are swapped elsewhere\ny = f(x)\n1 2", "1 2"},
	{binary, "b,e\n1,2", "1 2"},
	{power, "# exponent tests\nbase,exponent\n1,2", "1 2"},
	{unary, "sin(x)\n1", "1"},
	{binaryComplex, "z_re,z_im,w_re,w_im\n1,2,3,4", "1 2 3 4"},
	{binaryComplex, "x1,y1,x2,y2\n1,2,3,4", "1 2 3 4"},
	{unary, "(phi)\n1", "1"},
	{unaryComplex, "re z, im z\n1 2\n3-4i\n(5+6j)\n(7.0,8.0)\n-9I", "1 2 3 -4 5 6 7 8 0 -9"},
	{unaryComplex, "(1,2)\n1e-3-2E+1i\n0x1p-1+0x1.ep+3i\n-0−0i\n1e+1i", "1 2 0.001 -20 0.5 15 -0 -0 0 10"},
	{unaryComplex, "NaN+Infi\n(+Inf-NaNi)", "NaN +Inf +Inf NaN"},
	{binaryComplex, "(1,2),(3,4)\n5+6i; 7; 8", "1 2 3 4 5 6 7 8"},
	{powerComplex, "1+2i -3", "1 2 -3"},
}

var rejected = []sample{
	{unary, "1\n1+2i", "f:2: "},
	{unaryComplex, "1.5,(2.25)", `"(2.25)" is not a number`},
	{unaryComplex, "1", "found 1 value in"},
	{unaryComplex, "1 +2i", "lone real part"},
	{unaryComplex, "1+i", "f:1: "},
	{unaryComplex, "1+1e400i", "outside the range"},
	{unaryComplex, "imag,real\n1,2", "real part comes first"},
	{powerComplex, "1 2 3i", "not an integer"},
	{unary, "", "f holds no inputs"},
	{unary, "x\n# none\n", "f holds no inputs"},
	{unary, "1\n\nabc\n", `f:3: "abc" is not a number`},
	{unary, "title\nx\n1", "f:2: "},
	{unary, "1.O\n2", "f:1: "},
	{unary, "O.5\n2", "f:1: "},
	{unary, "inff\n2", "f:1: "},
	{unary, "1\n1,5", "f:2: found 2 values"},
	{unary, ",5", "empty field"},
	{unary, "1e400", "outside the range of float64"},
	{unary, "1e-400", "outside the range of float64"},
	{unary32, "1e39", "outside the range of float32"},
	{unary32, "0x1.0000001p0", "more bits than a float32"},
	{unary, "0x3ff0000000000000", "bit pattern"},
	{unary, "1\x00\n\x002\x00", "byte order mark"},
	{unary, "1\n" + strings.Repeat("1", 2*MaxLine), "f:2: the line is longer"},
	{binary, "1,5;2,5", "decimals with a point"},
	{binary, "1,5\t2", "decimals with a point"},
	{binary, `"1,5"`, "not a number"},
	{binary, "1,,2", "empty field"},
	{binary, "x 2", "f:1: "},
	{binary, "1,2\n#DIV/0!,3", "f:2: #DIV/0! is a spreadsheet's error"},
	{unary, "1\n#N/A", "f:2: #N/A is"},
	{unary, "pi/2\n1", "f:1: "},
	{binary, "Y;X\n1;2", "f:1: the header has y first"},
	{ulp.Shape{Floats: 2, YFirst: true}, "x y\n1 2", "takes y first"},
	{binary, "1", "takes 2"},
	{power, "2 1.5", "not an integer"},
	{power, "2 3000000000", "32 bits"},
	{power, "2 3e9", "32 bits"},
	{power, "2 3.0000000000000000001", "not an integer"},
	{power, "2 inf", "not an integer"},
	{unary, "1.0_8", "kind of Fortran"},
	{unary, "1\n#SPILL!", "spreadsheet's error"},
	{power, "n,x\n2,3", "f:1: the header has n first"},
	{power, "# n x\n2 3", "f:1: the header has n first"},
	{power, "Exponent;Value\n2;3", "exponent last"},
	{powerComplex, "k,re,im\n2,3,4", "exponent last"},
	{binary, "y (m),x (m)\n2,3", "takes x first"},
	{binary, "exponent,base\n2,3", "takes base first"},
	{binary, "x2,x1\n2,3", "takes x1 first"},
	{ulp.Shape{Floats: 3}, "z,x,y\n1,2,3", "takes x first"},
	{binaryComplex, "w,z\n1i,2i", "takes z first"},
	{binaryComplex, "re1,re2,im1,im2\n1,2,3,4", "real part comes first"},
	{unaryComplex, "r,theta\n1,2", "polar"},
}

func TestAccepted(t *testing.T) {
	for _, s := range accepted {
		inputs, err := readAll(iotest.OneByteReader(strings.NewReader(s.text)), s.shape)
		var values []any
		for _, in := range inputs {
			for _, x := range in.X[:s.shape.Floats] {
				values = append(values, x)
			}
			if s.shape.ExponentBits > 0 {
				values = append(values, in.N)
			}
		}
		if got := fmt.Sprint(values...); err != nil || got != s.want {
			t.Errorf("%q: got %s (%v), want %s", s.text, got, err, s.want)
		}
	}
}

func TestRejected(t *testing.T) {
	for _, s := range rejected {
		if _, err := readAll(strings.NewReader(s.text), s.shape); err == nil || !strings.Contains(err.Error(), s.want) {
			t.Errorf("%.40q: got %v, want %s", s.text, err, s.want)
		}
	}
}

func TestNoValueIsTakenForAHeader(t *testing.T) {
	for word := range strings.FieldsSeq(`M_PI M_PI_2 M_E M_2_PI M_LN2 DBL_MAX FLT_MIN HUGE_VAL math.Pi np.pi std::numbers::pi
		f64::MAX e eps realmax pi*2 sqrt(2) exp(M_PI) float('inf') np.float64(1) (1) [1] '1' =1 None`) {
		if _, err := readAll(strings.NewReader(word+"\n1"), unary); err == nil || !strings.HasPrefix(err.Error(), "f:1: ") {
			t.Errorf("%s: got %v, want an error on line 1", word, err)
		}
	}
}

func TestInputsComeBeforeTheFileEnds(t *testing.T) {
	var errs []error
	for _, err := range ReadCases("f", io.MultiReader(strings.NewReader("1\n2\n"), iotest.ErrReader(io.ErrClosedPipe)), unary) {
		errs = append(errs, err)
	}
	if !slices.Equal(errs, []error{nil, nil, io.ErrClosedPipe}) {
		t.Error(errs)
	}
}

// FuzzRead checks that what is accepted fits the type, and reads the same once printed.
func FuzzRead(f *testing.F) {
	for _, s := range slices.Concat(accepted, rejected) {
		f.Add(s.text[:min(len(s.text), 200)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, shape := range []ulp.Shape{unary, unary32, binary, power} {
			inputs, err := readAll(strings.NewReader(text), shape)
			if (err == nil) == (len(inputs) == 0) {
				t.Fatalf("%d inputs, and the error %v", len(inputs), err)
			}
			for _, in := range inputs {
				again, err := ParseInput(shape.Fields(in), shape)
				if err != nil || again.N != in.N || !slices.EqualFunc(again.X[:], in.X[:], ulp.Same) {
					t.Fatalf("%v came back as %v (%v)", in, again, err)
				}
			}
		}
	})
}
