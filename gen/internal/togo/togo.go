// Package togo writes an algorithm's hot path as one flat Go function, for the level generic.
//
// The algorithms are written for the generator: as small generic functions, with polynomials as
// loops over slices. Go inlines and unrolls little of that, and the flat form runs much sooner.
package togo

import (
	"fmt"
	"go/types"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// Features are the operations that Go has on every architecture.
var Features = ir.Features{Round: true, Less64: true, LessUnsigned: true, Sar64: true, WidthFreeMasks: true}

// File collects functions, and the tables that they share.
type File struct {
	functions strings.Builder
	tables    map[string]*ir.Table
}

// Add writes a function with the algorithm's signature and bits, which calls the algorithm itself for an
// unusual input. It writes nothing, and reports false, if the hot path has a loop.
func (f *File) Add(name string, algorithm *types.Func, p *ir.Program) bool {
	hasLoop := false
	ir.Walk(append([]*ir.Value{p.Unusual}, p.Hot...), func(v *ir.Value) { hasLoop = hasLoop || v.Op == ir.Repeat })
	if hasLoop {
		return false
	}
	if f.tables == nil {
		f.tables = map[string]*ir.Table{}
	}
	w := &writer{File: f, isFloat: map[*ir.Value]bool{}, names: map[*ir.Value]string{}}
	signature := algorithm.Signature()
	var parameters, arguments, resultTypes, results []string
	for i, input := range p.Inputs {
		argument, typ := fmt.Sprint("x", i), signature.Params().At(i).Type().String()
		parameters, arguments = append(parameters, argument+" "+typ), append(arguments, argument)
		if w.names[input], w.isFloat[input] = argument, strings.HasPrefix(typ, "float"); !w.isFloat[input] {
			w.names[input] = fmt.Sprintf("uint%d(%s)", input.Width, argument)
		}
	}
	for result := range signature.Results().Variables() {
		resultTypes = append(resultTypes, result.Type().String())
	}
	w.printf("\n// %s is impl.%s, with its hot path written out.\n", name, algorithm.Name())
	w.printf("func %s(%s) (%s) {\n", name, strings.Join(parameters, ", "), strings.Join(resultTypes, ", "))
	if !p.Unusual.IsConst(0) {
		w.compute([]*ir.Value{p.Unusual}, p.Hot)
		w.printf("if %s {\nreturn impl.%s(%s)\n}\n", w.names[p.Unusual], algorithm.Name(), strings.Join(arguments, ", "))
	}
	w.compute(p.Hot, nil)
	for _, result := range p.Hot {
		results = append(results, w.float(result))
	}
	w.printf("return %s\n}\n", strings.Join(results, ", "))
	return true
}

// String returns the declarations, which use the packages math and impl.
func (f *File) String() string {
	text := f.functions.String()
	for _, name := range slices.Sorted(maps.Keys(f.tables)) {
		table := f.tables[name]
		var rows strings.Builder
		for _, row := range table.Rows {
			fmt.Fprintf(&rows, "%s,\n", strings.TrimPrefix(fmt.Sprintf("%#v", row), "[]uint64"))
		}
		text += fmt.Sprintf("\nvar %s = [...][%d]uint%d{\n%s}\n", name, len(table.Rows[0]), table.Width, rows.String())
	}
	return text
}

// writer writes one function. A value is held as a float, an unsigned integer or a bool.
type writer struct {
	*File
	names   map[*ir.Value]string
	isFloat map[*ir.Value]bool
	count   int
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.functions, format, args...) }

func (w *writer) float(v *ir.Value) string {
	x := math.Float64frombits(v.Imm)
	if v.Width == 32 {
		x = float64(math.Float32frombits(uint32(v.Imm)))
	}
	switch {
	case v.Op == ir.Const && x != 0 && x-x == 0:
		return fmt.Sprintf("float%d(%x)", v.Width, x)
	case w.isFloat[v]:
		return w.names[v]
	}
	return fmt.Sprintf("math.Float%dfrombits(%s)", v.Width, w.bits(v))
}

func (w *writer) bits(v *ir.Value) string {
	switch {
	case v.Op == ir.Const:
		return fmt.Sprintf("uint%d(%#x)", v.Width, v.Imm)
	case w.isFloat[v]:
		return fmt.Sprintf("math.Float%dbits(%s)", v.Width, w.names[v])
	}
	return w.names[v]
}

func (w *writer) signed(v *ir.Value) string {
	if v.Op == ir.Const {
		return fmt.Sprint(v.Signed())
	}
	return fmt.Sprintf("int%d(%s)", v.Width, w.bits(v))
}

func (w *writer) name(v *ir.Value, isFloat bool) string {
	w.count++
	w.names[v], w.isFloat[v] = fmt.Sprint("v", w.count), isFloat
	return w.names[v]
}

var (
	floatOperators   = map[ir.Op]string{ir.FAdd: "+", ir.FSub: "-", ir.FMul: "*", ir.FDiv: "/", ir.FLess: "<", ir.FLessEq: "<=", ir.FEqual: "=="}
	integerOperators = map[ir.Op]string{ir.Add: "+", ir.Sub: "-", ir.Mul: "*", ir.And: "&", ir.AndNot: "&^", ir.Or: "|", ir.Xor: "^", ir.LessUnsigned: "<", ir.Equal: "=="}
	maskOperators    = map[ir.Op]string{ir.MaskAnd: "&&", ir.MaskAndNot: "&& !", ir.MaskOr: "||"}
	roundings        = map[ir.Rounding]string{ir.ToEven: "RoundToEven", ir.Down: "Floor", ir.Up: "Ceil", ir.ToZero: "Trunc"}
)

// expression spells any value but a Select.
func (w *writer) expression(v *ir.Value) (text string, isFloat bool) {
	x, y := v.Args[0], v.Args[len(v.Args)-1]
	asFloat := func(format string, args ...any) (string, bool) {
		return fmt.Sprintf("float%d(%s)", v.Width, fmt.Sprintf(format, args...)), true // which also forbids fusing
	}
	asBits := func(format string, args ...any) (string, bool) {
		return fmt.Sprintf("uint%d(%s)", v.Width, fmt.Sprintf(format, args...)), false
	}
	switch {
	case v.Op == ir.And && v.Width == 64 && y.IsConst(v.Width.Sign()-1) && w.isFloat[x]:
		return "math.Abs(" + w.float(x) + ")", true
	case floatOperators[v.Op] != "" && v.Mask:
		return w.float(x) + floatOperators[v.Op] + w.float(y), false
	case floatOperators[v.Op] != "":
		return asFloat("%s %s %s", w.float(x), floatOperators[v.Op], w.float(y))
	case integerOperators[v.Op] != "":
		return w.bits(x) + integerOperators[v.Op] + w.bits(y), false
	case maskOperators[v.Op] != "":
		return w.names[x] + maskOperators[v.Op] + w.names[y], false
	}
	switch v.Op {
	case ir.FNeg:
		return "-" + w.float(x), true
	case ir.FSqrt:
		return asFloat("math.Sqrt(float64(%s))", w.float(x))
	case ir.FRound:
		return asFloat("math.%s(float64(%s))", roundings[ir.Rounding(v.Imm)], w.float(x))
	case ir.FResize:
		return asFloat("%s", w.float(x))
	case ir.IntToFloat:
		return asFloat("%s", w.signed(x))
	case ir.FloatToInt:
		return asBits("int32(%s)", w.float(x))
	case ir.ZeroExtend, ir.Truncate:
		return asBits("%s", w.bits(x))
	case ir.SignExtend:
		return asBits("%s", w.signed(x))
	case ir.UpperHalf:
		return asBits("%s >> 32", w.bits(x))
	case ir.Shl:
		return fmt.Sprint(w.bits(x), " << ", v.Imm), false
	case ir.Shr:
		return fmt.Sprint(w.bits(x), " >> ", v.Imm), false
	case ir.Sar:
		return asBits("%s >> %d", w.signed(x), v.Imm)
	case ir.MulHalves:
		return fmt.Sprintf("(%s & 0xffffffff) * (%s & 0xffffffff)", w.bits(x), w.bits(y)), false
	case ir.Less:
		return w.signed(x) + " < " + w.signed(y), false
	case ir.Negative:
		return w.signed(x) + " < 0", false
	case ir.MaskNot:
		return "!" + w.names[x], false
	case ir.Lookup:
		name := "table" + v.Table.Name
		w.tables[name] = v.Table
		return fmt.Sprintf("%s[%s][%d]", name, w.bits(x), v.Imm), false
	}
	panic(fmt.Sprintf("%s has no form in Go", v))
}
