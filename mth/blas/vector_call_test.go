package blas_test

import (
	"fmt"
	"math/cmplx"
	"math/rand/v2"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	gonumblas "gonum.org/v1/gonum/blas"

	"github.com/mthintrin/mthintrin/internal/dev/guard"
)

// The routines of levels 1 and 2 that take vectors, with their parameters in order.
var (
	everyType = map[string]string{
		"copy": "n x y", "swap": "n x y", "axpy": "n alpha x y", "scal": "n alpha x",
		"gemv": "trans m n alpha a x beta y", "gbmv": "trans m n kl ku alpha a x beta y",
		"trmv": "uplo trans diag n a x", "tbmv": "uplo trans diag n k a x", "tpmv": "uplo trans diag n ap x",
		"trsv": "uplo trans diag n a x", "tbsv": "uplo trans diag n k a x", "tpsv": "uplo trans diag n ap x",
	}
	realOnly = map[string]string{
		"dot": "n x y", "rot": "n x y alpha beta", "rotm": "n x y rotation", "ger": "m n alpha x y a",
		"symv": "uplo n alpha a x beta y", "sbmv": "uplo n k alpha a x beta y", "spmv": "uplo n alpha ap x beta y",
		"syr": "uplo n alpha x a", "spr": "uplo n alpha x ap", "syr2": "uplo n alpha x y a", "spr2": "uplo n alpha x y ap",
	}
	complexOnly = map[string]string{
		"dotu": "n x y", "dotc": "n x y", "geru": "m n alpha x y a", "gerc": "m n alpha x y a",
		"hemv": "uplo n alpha a x beta y", "hbmv": "uplo n k alpha a x beta y", "hpmv": "uplo n alpha ap x beta y",
		"her": "uplo n alpha x a", "hpr": "uplo n alpha x ap", "her2": "uplo n alpha x y a", "hpr2": "uplo n alpha x y ap",
	}
)

// vectorCall is a call of one of them, whatever its type.
type vectorCall struct {
	letter, routine string
	parameters      []string
	uplo            gonumblas.Uplo
	trans           gonumblas.Transpose
	diag            gonumblas.Diag
	m, n, kl, ku    int
	lda, incX, incY int
	alpha, beta     complex128
	a, x, y         []complex128
}

func (c *vectorCall) String() string {
	return fmt.Sprintf("%s%s %c%c%c %d×%d band %d %d lda %d increments %d %d alpha %v beta %v",
		c.letter, c.routine, c.uplo, c.trans, c.diag, c.m, c.n, c.kl, c.ku, c.lda, c.incX, c.incY, c.alpha, c.beta)
}

func (c *vectorCall) takes(name string) bool { return slices.Contains(c.parameters, name) }
func (c *vectorCall) isComplex() bool        { return c.letter == "C" || c.letter == "Z" }
func (c *vectorCall) isNarrow() bool         { return c.letter == "S" || c.letter == "C" }
func (c *vectorCall) hermitian() bool        { return c.routine[0] == 'h' }
func (c *vectorCall) updatesA() bool {
	return !strings.HasSuffix(c.routine, "v") && (c.takes("a") || c.takes("ap"))
}

// eachVectorRoutine runs a subtest for each routine, with a maker of random calls.
// Their numbers are small integers, so every order of operations is exact.
func eachVectorRoutine(t *testing.T, test func(t *testing.T, random func() *vectorCall)) {
	for _, letter := range []string{"S", "D", "C", "Z"} {
		own := realOnly
		if letter == "C" || letter == "Z" {
			own = complexOnly
		}
		for _, routines := range []map[string]string{everyType, own} {
			for routine, parameters := range routines {
				r := rand.New(rand.NewPCG(1, 2))
				size := func() int { return 1 + r.IntN(choose(r, 5, 19)) }
				t.Run(letter+routine, func(t *testing.T) {
					test(t, func() *vectorCall {
						return randomVectorCall(r, letter, routine, strings.Fields(parameters), size(), size())
					})
				})
			}
		}
	}
}

func choose[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomVectorCall(r *rand.Rand, letter, routine string, parameters []string, m, n int) *vectorCall {
	c := &vectorCall{
		letter: letter, routine: routine, parameters: parameters,
		uplo: choose(r, gonumblas.Upper, gonumblas.Lower), trans: gonumblas.NoTrans, diag: gonumblas.NonUnit,
		m: m, n: n, kl: r.IntN(5), ku: r.IntN(5),
		incX: choose(r, 1, 1, 2, -1, -3), incY: choose(r, 1, 1, 3, -1, -2),
	}
	number := func() complex128 {
		if c.isComplex() {
			return complex(float64(r.IntN(7)-3), float64(r.IntN(7)-3))
		}
		return complex(float64(r.IntN(7)-3), 0)
	}
	numbers := func(n int) []complex128 {
		s := make([]complex128, n+choose(r, 0, 0, 3))
		for i := range s {
			s[i] = number()
		}
		return s
	}
	c.alpha, c.beta = choose(r, 1, number(), number()), choose(r, 0, 1, number())
	if routine == "her" || routine == "hpr" {
		c.alpha = complex(real(c.alpha), 0)
	}
	if c.takes("trans") {
		c.trans = choose(r, gonumblas.NoTrans, gonumblas.Trans, gonumblas.ConjTrans)
	}
	if c.takes("diag") {
		c.diag = choose(r, gonumblas.Unit, gonumblas.NonUnit)
	}
	if !c.takes("m") {
		c.m = c.n
	}
	if !c.takes("k") && !c.takes("kl") {
		c.kl, c.ku = c.m-1, c.n-1
	}
	if c.takes("uplo") && c.uplo == gonumblas.Upper {
		c.kl = 0
	} else if c.takes("uplo") {
		c.ku = 0
	}
	rows, cols := c.m, c.n
	if c.takes("k") || c.takes("kl") {
		rows, cols = min(c.m, c.n+c.kl), c.kl+c.ku+1
	}
	c.lda = cols + choose(r, 0, 2)
	if c.takes("ap") {
		c.a = numbers(c.n * (c.n + 1) / 2)
	} else if c.takes("a") {
		c.a = numbers((rows-1)*c.lda + cols)
	}
	lenX, lenY := c.lengths()
	c.x, c.y = numbers((lenX-1)*max(c.incX, -c.incX)+1), numbers((lenY-1)*max(c.incY, -c.incY)+1)
	if c.takes("diag") {
		for i := range c.n {
			c.a[c.index(i, i)] = choose[complex128](r, 1, -2, 4)
		}
	}
	if strings.HasSuffix(routine, "sv") { // choose the solution, so that it is exact
		product := *c
		product.routine = "trmv"
		_, c.x, _, _ = product.definition()
	}
	return c
}

func (c *vectorCall) lengths() (x, y int) {
	if c.updatesA() || c.trans != gonumblas.NoTrans {
		return c.m, c.n
	}
	return c.n, c.m
}

// index returns where an element of A is stored, or -1.
func (c *vectorCall) index(i, j int) int {
	switch {
	case j < i-c.kl || j > i+c.ku:
		return -1
	case c.takes("k") || c.takes("kl"):
		return i*c.lda + c.kl + j - i
	case !c.takes("ap"):
		return i*c.lda + j
	case c.uplo == gonumblas.Upper:
		return i*c.n - i*(i+1)/2 + j
	}
	return i*(i+1)/2 + j
}

func (c *vectorCall) conjugated(z complex128) complex128 {
	if c.hermitian() || c.trans == gonumblas.ConjTrans || strings.HasSuffix(c.routine, "c") {
		return cmplx.Conj(z)
	}
	return z
}

// element returns one of op(A).
func (c *vectorCall) element(i, j int) complex128 {
	mirrored := c.takes("uplo") && !c.takes("diag") && c.index(i, j) < 0
	flip := mirrored || c.trans != gonumblas.NoTrans
	if flip {
		i, j = j, i
	}
	switch at := c.index(i, j); {
	case at < 0:
		return 0
	case i == j && c.diag == gonumblas.Unit:
		return 1
	case i == j && c.hermitian():
		return complex(real(c.a[at]), 0)
	case flip:
		return c.conjugated(c.a[at])
	default:
		return c.a[at]
	}
}

func place(i, n, inc int) int { return max(i*inc, (i-n+1)*inc) }

// definition returns what the call makes of its slices, and its value.
func (c *vectorCall) definition() (a, x, y []complex128, value complex128) {
	a, x, y = slices.Clone(c.a), slices.Clone(c.x), slices.Clone(c.y)
	lenX, lenY := c.lengths()
	atX, atY := func(i int) int { return place(i, lenX, c.incX) }, func(i int) int { return place(i, lenY, c.incY) }
	row := func(i int, x []complex128) (sum complex128) {
		for j := range lenX {
			sum += c.element(i, j) * x[atX(j)]
		}
		return sum
	}
	switch {
	case c.updatesA():
		c.update(a, atX, atY)
	case strings.HasSuffix(c.routine, "sv"):
		known := make([]complex128, len(x))
		for step := range c.n {
			i := step
			if (c.uplo == gonumblas.Upper) == (c.trans == gonumblas.NoTrans) {
				i = c.n - 1 - step
			}
			x[atX(i)] = (x[atX(i)] - row(i, known)) / c.element(i, i)
			known[atX(i)] = x[atX(i)]
		}
	case c.takes("diag"):
		for i := range c.n {
			x[atX(i)] = row(i, c.x)
		}
	case strings.HasSuffix(c.routine, "mv"):
		for i := range lenY {
			y[atY(i)] = c.alpha * row(i, c.x)
			if c.beta != 0 {
				y[atY(i)] += c.beta * c.y[atY(i)]
			}
		}
	default:
		for i := range c.n {
			value += c.level1(&x[atX(i)], &y[atY(i)])
		}
	}
	return a, x, y, value
}

// level1 works on one pair of elements, and returns its term of a dot product.
func (c *vectorCall) level1(x, y *complex128) complex128 {
	switch c.routine {
	case "copy":
		*y = *x
	case "swap":
		*x, *y = *y, *x
	case "axpy":
		*y += c.alpha * *x
	case "scal":
		if c.incX > 0 { // BLAS defines it to do nothing otherwise
			*x *= c.alpha
		}
	case "rot", "rotm":
		*x, *y = c.alpha**x+c.beta**y, c.alpha**y-c.beta**x
	default:
		return c.conjugated(*x) * *y
	}
	return 0
}

func (c *vectorCall) update(a []complex128, atX, atY func(int) int) {
	y := c.y
	if !c.takes("y") {
		y, atY = c.x, atX
	}
	for i := range c.m {
		for j := range c.n {
			at := c.index(i, j)
			if at < 0 || c.alpha == 0 {
				continue
			}
			term := c.alpha * (c.x[atX(i)] * c.conjugated(y[atY(j)]))
			if strings.HasSuffix(c.routine, "2") {
				term += c.conjugated(c.alpha) * (y[atY(i)] * c.conjugated(c.x[atX(j)]))
			}
			a[at] += term
			if i == j && c.hermitian() {
				a[at] = complex(real(a[at]), 0)
			}
		}
	}
}

// arguments returns those of the routine, with the given slices.
func (c *vectorCall) arguments(a, x, y any) (list []any) {
	cos, sin := real(c.alpha), real(c.beta)
	var rotation any = gonumblas.DrotmParams{Flag: gonumblas.Rescaling, H: [4]float64{cos, -sin, sin, cos}}
	if c.isNarrow() {
		rotation = gonumblas.SrotmParams{Flag: gonumblas.Rescaling, H: [4]float32{float32(cos), float32(-sin), float32(sin), float32(cos)}}
	}
	named := map[string][]any{
		"uplo": {c.uplo}, "trans": {c.trans}, "diag": {c.diag}, "m": {c.m}, "n": {c.n}, "k": {c.kl + c.ku}, "kl": {c.kl}, "ku": {c.ku},
		"alpha": {c.alpha}, "beta": {c.beta}, "rotation": {rotation}, "a": {a, c.lda}, "ap": {a}, "x": {x, c.incX}, "y": {y, c.incY},
	}
	for _, name := range c.parameters {
		list = append(list, named[name]...)
	}
	return list
}

// placing says where the slices a, x and y lie.
type placing struct {
	atEnd bool
	// offsets, if set, puts all three into one array, whose first elements are memory.
	offsets []int
	memory  []complex128
}

var vectorRegions = [3]guard.Region{guard.New(1 << 22), guard.New(1 << 22), guard.New(1 << 22)}

// run makes the call, and returns its slices and its value.
func (c *vectorCall) run(implementation any, where placing) (after [3][]complex128, value complex128, panicked any) {
	switch c.letter {
	case "S":
		return runAs[float32](c, implementation, where)
	case "D":
		return runAs[float64](c, implementation, where)
	case "C":
		return runAs[complex64](c, implementation, where)
	}
	return runAs[complex128](c, implementation, where)
}

func runAs[T any](c *vectorCall, implementation any, where placing) (after [3][]complex128, value complex128, panicked any) {
	var operands [3][]T
	for i, values := range [][]complex128{c.a, c.x, c.y} {
		operands[i] = guard.Slice[T](vectorRegions[i], len(values), where.atEnd)
		if where.offsets != nil {
			operands[i] = guard.Slice[T](vectorRegions[0], len(where.memory), false)[where.offsets[i]:][:len(values)]
		}
		for j, z := range values {
			operands[i][j] = converted(z, reflect.TypeFor[T]()).Interface().(T)
		}
	}
	method := reflect.ValueOf(implementation).MethodByName(c.letter + c.routine)
	var arguments []reflect.Value
	for i, argument := range c.arguments(operands[0], operands[1], operands[2]) {
		arguments = append(arguments, converted(argument, method.Type().In(i)))
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		panicked = recover()
		for i, operand := range operands {
			for _, z := range operand {
				after[i] = append(after[i], asComplex(reflect.ValueOf(z)))
			}
		}
	}()
	for _, result := range method.Call(arguments) {
		value = asComplex(result)
	}
	return
}

func converted(argument any, to reflect.Type) reflect.Value {
	if z, ok := argument.(complex128); ok && !reflect.Zero(to).CanComplex() {
		argument = real(z)
	}
	return reflect.ValueOf(argument).Convert(to)
}

func asComplex(v reflect.Value) complex128 {
	if v.CanComplex() {
		return v.Complex()
	}
	return complex(v.Float(), 0)
}
