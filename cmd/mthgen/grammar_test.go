package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// author writes one random formula. The text has MATH.F for a function of package math that is read as the mode's.
// No expression that it returns is a constant, since Go refuses those that overflow.
type author struct {
	*rand.Rand
	// palette holds the types in use. A narrow one gives the formula more lanes.
	palette   []string
	variables []variable
	results   []string
	helpers   []helper
	// labels holds those of the loops around the current statement.
	labels []string
	// calls is how many more of the library's functions the formula may call. They make most of its size.
	calls, count int
}

type variable struct {
	name, typ string
	// fixed is set if the variable must not be assigned.
	fixed bool
}

type helper struct {
	name, result string
	parameters   []string
}

var palettes = [][]string{
	{"float64"}, {"float32"}, {"float64", "int"}, {"float32", "int"}, {"float32", "int32", "uint32"}, {"float64", "float32"},
	{"float64", "int64", "uint64"}, {"float32", "int32", "uint8", "int16"}, {"float64", "float32", "int", "int32", "int64", "uint32", "uint16", "int8"},
}

func pick[T any](a *author, items ...T) T { return items[a.IntN(len(items))] }

func isFloat(typ string) bool { return strings.HasPrefix(typ, "float") }

func (a *author) fresh(stem string) string {
	a.count++
	return fmt.Sprint(stem, a.count)
}

func (a *author) number() string { return pick(a, a.palette...) }

func (a *author) anyType() string {
	if a.IntN(6) == 0 {
		return "bool"
	}
	return a.number()
}

func (a *author) float() string {
	return pick(a, slices.DeleteFunc(slices.Clone(a.palette), func(typ string) bool { return !isFloat(typ) })...)
}

func (a *author) constant(typ string) string {
	if isFloat(typ) {
		return pick(a, "0.5", "1", "2", "3", "-1", "0.1", "-2.5", "1e-3", "1e10", "0", "math.Pi", "0x1p-126")
	}
	if strings.HasPrefix(typ, "int") && a.IntN(4) == 0 {
		return pick(a, "-1", "-2", "-7", "-128")
	}
	return pick(a, "0", "1", "2", "3", "5", "7", "8", "10", "16", "100", "127")
}

func (a *author) operand(typ string, depth int) string {
	if a.IntN(3) == 0 {
		return "(" + a.constant(typ) + ")"
	}
	return a.expression(typ, depth)
}

func (a *author) leaf(typ string) string {
	candidates := slices.DeleteFunc(slices.Clone(a.variables), func(v variable) bool { return v.typ != typ })
	switch {
	case len(candidates) > 0:
		return pick(a, candidates...).name
	case typ == "bool":
		return a.comparison(0)
	}
	numbers := slices.DeleteFunc(slices.Clone(a.variables), func(v variable) bool { return !slices.Contains(a.palette, v.typ) })
	v := pick(a, numbers...)
	return a.convert(typ, v.typ, v.name)
}

// convert mostly keeps a float in range, since Go computes the others.
func (a *author) convert(to, from, x string) string {
	if isFloat(from) && !isFloat(to) && a.IntN(10) > 0 {
		x = fmt.Sprintf("min(max(shared.Tame(%s), 0), 100)", x)
	}
	return to + "(" + x + ")"
}

func (a *author) expression(typ string, depth int) string {
	if depth <= 0 || a.IntN(8) == 0 {
		return a.leaf(typ)
	}
	for _, h := range a.helpers {
		if h.result == typ && a.IntN(8) == 0 {
			arguments := []string{"u"}
			for _, parameter := range h.parameters {
				arguments = append(arguments, a.expression(parameter, depth-2))
			}
			return h.name + "(" + strings.Join(arguments, ", ") + ")"
		}
	}
	if typ == "bool" {
		return a.condition(depth - 1)
	}
	switch from := a.number(); a.IntN(12) {
	case 0:
		return a.convert(typ, from, a.expression(from, depth-1))
	case 1:
		return fmt.Sprintf("%s(%s, %s)", pick(a, "min", "max"), a.expression(typ, depth-1), a.operand(typ, depth-1))
	case 2:
		return a.read(typ, depth-1)
	}
	if isFloat(typ) {
		return a.floatExpression(typ, depth-1)
	}
	return a.integerExpression(typ, depth-1)
}

// index is in range more often than not.
func (a *author) index(length string, depth int) string {
	if typ := a.number(); a.IntN(10) == 0 {
		return a.convert("int", typ, a.expression(typ, depth))
	}
	return a.below(length, depth)
}

// below returns an int from 0 up to a limit.
func (a *author) below(limit string, depth int) string {
	typ := a.number()
	return fmt.Sprintf("(%s & 127) %% max(1, %s)", a.convert("int", typ, a.expression(typ, depth)), limit)
}

// read takes a number from a uniform or a package variable.
func (a *author) read(typ string, depth int) string {
	element := func(array string) string { return fmt.Sprintf("%s[%s]", array, a.index("len("+array+")", depth)) }
	reads := []func() (from, text string){
		func() (string, string) { return "float32", element("u.Narrow") },
		func() (string, string) { return "float32", element("shared.Steps") },
		func() (string, string) { return "float32", "shared.Gain" },
		func() (string, string) { return "int16", element("u.Shorts") },
		func() (string, string) { return "int", "u.Count" },
		func() (string, string) { return "float32", "u.Hidden(" + a.expression("float32", depth) + ")" },
		func() (string, string) { return "float32", "shared.Knot(" + a.index("5", depth) + ")" },
	}
	if slices.Contains(a.palette, "float64") {
		reads = append(reads,
			func() (string, string) { return "float64", element("u.Wide") },
			func() (string, string) { return "float64", "u.Next.Scale" },
			func() (string, string) { return "float64", element("u.Pairs") + pick(a, ".A", ".B") },
			func() (string, string) { return "float64", "shared.First(" + element("u.Rows") + ")" })
	}
	from, text := pick(a, reads...)()
	return a.convert(typ, from, text)
}

var (
	unaryFunctions  = strings.Fields("Exp Log Sin Cos Tan Tanh Sqrt Floor Ceil Trunc RoundToEven Atan Asin Log1p Expm1 Exp2 Log2 Log10 Cbrt Erf Erfc Sinh Acosh Round Erfinv Gamma")
	binaryFunctions = strings.Fields("Pow Atan2 Hypot Mod")
)

func (a *author) libraryCall(typ string, depth int) string {
	a.calls--
	pkg := pick(a, "mth", "mth", "relaxed", "precise")
	if typ == "float64" && a.IntN(2) == 0 {
		pkg = "MATH"
	}
	switch x := a.expression(typ, depth); a.IntN(8) {
	case 0, 1:
		return fmt.Sprintf("%s.%s(%s, %s)", pkg, pick(a, binaryFunctions...), x, a.operand(typ, depth))
	case 2:
		return fmt.Sprintf("mth.Powi(%s, %s)", x, a.index("9", depth))
	default:
		return fmt.Sprintf("%s.%s(%s)", pkg, pick(a, unaryFunctions...), x)
	}
}

func (a *author) floatExpression(typ string, depth int) string {
	x := func() string { return a.expression(typ, depth) }
	switch choice := a.IntN(20); {
	case choice < 3 && a.calls > 0:
		return a.libraryCall(typ, depth)
	case choice == 3:
		return "(-" + x() + ")"
	case choice == 4:
		width := strings.TrimPrefix(typ, "float")
		return fmt.Sprintf("math.Float%[1]sfrombits(math.Float%[1]sbits(shared.Tame(%[2]s)) %s 0x%x)", width, x(), pick(a, "+", "^", "&^"), a.Uint32()>>12)
	case choice == 5:
		complexProduct := fmt.Sprintf("complex(%s, %s) * complex(%s, 2)", x(), x(), x())
		return pick(a, "real", "imag") + "(" + complexProduct + ")"
	case choice < 9 && typ == "float64":
		return pick(a,
			func() string { return "math.Abs(" + x() + ")" },
			func() string { return fmt.Sprintf("math.Copysign(%s, shared.Tame(%s))", x(), x()) },
			func() string { return fmt.Sprintf("math.%s(%s, %s)", pick(a, "Min", "Max"), x(), x()) },
			func() string { return fmt.Sprintf("math.FMA(%s, %s, %s)", x(), x(), x()) },
			func() string { return fmt.Sprintf("math.Ldexp(%s, %s)", x(), a.index("70", depth)) },
			func() string { return fmt.Sprintf("shared.Pair{A: %s, B: %s}.Norm()", x(), x()) },
			func() string { return "(" + x() + " + math.Inf(-1))" })()
	case choice < 11:
		return fmt.Sprintf("(%s %s %s)", a.constant(typ), pick(a, "-", "/", "*"), x())
	}
	return fmt.Sprintf("(%s %s %s)", x(), pick(a, "+", "-", "*", "*", "/"), strings.Replace(a.operand(typ, depth), "(0)", "(4)", 1))
}

func (a *author) integerExpression(typ string, depth int) string {
	x := a.expression(typ, depth)
	switch a.IntN(12) {
	case 0:
		return "(" + pick(a, "-", "^") + x + ")"
	case 1:
		return fmt.Sprintf("(%s %s %d)", x, pick(a, "<<", ">>"), pick(a, 0, 1, 3, 7, 15, 31, 32, 40, 64))
	case 2:
		return fmt.Sprintf("(%s %s (%s))", x, pick(a, "<<", ">>"), a.index("70", depth))
	case 3:
		return fmt.Sprintf("(%s %s %s)", x, pick(a, "/", "%"), strings.Replace("("+a.constant(typ)+")", "(0)", "(9)", 1))
	case 4:
		return fmt.Sprintf("(%s %s (%s%s))", x, pick(a, "/", "%"), a.expression(typ, depth), pick(a, " | 1", " | 2", " | 4", ""))
	}
	return fmt.Sprintf("(%s %s %s)", x, pick(a, "+", "-", "*", "&", "|", "^", "&^"), a.operand(typ, depth))
}

func (a *author) comparison(depth int) string {
	typ := a.number()
	return fmt.Sprintf("(%s %s %s)", a.expression(typ, depth), pick(a, "<", "<=", ">", ">=", "<", ">", "==", "!="), a.operand(typ, depth))
}

func (a *author) condition(depth int) string {
	switch choice := a.IntN(10); {
	case choice < 3:
		return fmt.Sprintf("(%s %s %s)", a.expression("bool", depth), pick(a, "&&", "||", "&&", "||", "==", "!="), a.expression("bool", depth))
	case choice == 3:
		return "!" + a.expression("bool", depth)
	case choice == 4 && slices.Contains(a.palette, "float64"):
		return fmt.Sprintf(pick(a, "math.IsNaN(%s)", "math.IsInf(%s, 0)", "math.IsInf(%s, -1)"), a.expression("float64", depth))
	}
	return a.comparison(depth)
}

func (a *author) block(depth int) string {
	outer := len(a.variables)
	text := a.statements(depth, 1+a.IntN(3))
	a.variables = a.variables[:outer]
	return text
}

func (a *author) statements(depth, count int) (text string) {
	for range count {
		text += a.statement(depth) + "\n"
	}
	return text
}

func (a *author) declare(typ, value string, fixed bool) string {
	v := variable{a.fresh("v"), typ, fixed}
	a.variables = append(a.variables, v)
	return fmt.Sprintf("%[1]s := %[2]s\n_ = %[1]s", v.name, value)
}

func (a *author) assignment() string {
	v := pick(a, slices.DeleteFunc(slices.Clone(a.variables), func(v variable) bool { return v.fixed })...)
	switch choice := a.IntN(6); {
	case v.typ == "bool" || choice < 2:
		return v.name + " = " + a.expression(v.typ, 3)
	case choice == 2:
		return v.name + pick(a, "++", "--")
	case choice == 3 && !strings.Contains(v.name, "["):
		return fmt.Sprintf("shared.Halve(&%s)", v.name)
	}
	return fmt.Sprintf("%s %s %s", v.name, pick(a, "+=", "-=", "*="), a.operand(v.typ, 2))
}

func (a *author) returning() string {
	var values []string
	for _, typ := range a.results {
		values = append(values, a.result(typ))
	}
	return "return " + strings.Join(values, ", ")
}

// result draws on the latest variables, so that few statements go to waste.
func (a *author) result(typ string) string {
	switch {
	case typ == "shared.Pair":
		return fmt.Sprintf("shared.Pair{A: %s, B: %s}", a.result("float64"), a.result("float64"))
	case typ == "[3]float32":
		return fmt.Sprintf("[3]float32{%s, 1, %s}", a.result("float32"), a.expression("float32", 1))
	case typ == "bool":
		return a.expression(typ, 2)
	}
	text := a.expression(typ, 1)
	for _, v := range a.variables {
		if v.typ != "bool" && !v.fixed && a.IntN(3) > 0 {
			text += " + " + a.convert(typ, v.typ, v.name)
		}
	}
	return text
}

func (a *author) jump() string {
	choices := []string{a.returning()}
	if len(a.labels) > 0 {
		choices = append(choices, "break", "continue", "break "+pick(a, a.labels...), "continue "+pick(a, a.labels...))
	} else if a.IntN(8) == 0 {
		return fmt.Sprintf("if %s && %s {\npanic(\"refused\")\n}", a.comparison(1), a.comparison(1))
	}
	return fmt.Sprintf("if %s {\n%s\n}", a.expression("bool", 2), pick(a, choices...))
}

func (a *author) statement(depth int) string {
	choice := a.IntN(16)
	if depth <= 0 {
		choice = a.IntN(9)
	}
	switch typ := a.anyType(); choice {
	case 0, 1:
		return a.declare(typ, a.expression(typ, 3), false)
	case 2, 3, 4, 5, 6:
		return a.assignment()
	case 7:
		return a.jump()
	case 8:
		return a.localArray()
	case 9:
		return fmt.Sprintf("if %s {\n%s}", a.expression("bool", 2), a.block(depth-1))
	case 10:
		return fmt.Sprintf("if %s {\n%s} else {\n%s}", a.expression("bool", 2), a.block(depth-1), a.block(depth-1))
	case 11:
		return a.switching(depth - 1)
	case 12:
		return a.closure()
	}
	return a.loop(depth - 1)
}

func (a *author) localArray() string {
	typ, name := a.number(), a.fresh("array")
	text := fmt.Sprintf("%s := [3]%s{%s, %s}\n", name, typ, a.expression(typ, 1), a.constant(typ))
	text += fmt.Sprintf("%s[%s] %s %s", name, a.index("3", 1), pick(a, "=", "+=", "*="), a.expression(typ, 1))
	a.variables = append(a.variables, variable{name: fmt.Sprintf("%s[%d]", name, a.IntN(3)), typ: typ})
	return text + "\n" + a.declare(typ, fmt.Sprintf("%s[%s]", name, a.index("3", 1)), false)
}

func (a *author) closure() string {
	name := a.fresh("step")
	return fmt.Sprintf("%[1]s := func() {\n%[2]s\n}\nif %[3]s {\n%[1]s()\n}\n%[1]s()", name, a.assignment(), a.expression("bool", 1))
}

func (a *author) switching(depth int) string {
	cases := []string{a.expression("bool", 2), a.comparison(1) + ", " + a.comparison(1)}
	tag := ""
	if a.IntN(2) == 0 {
		tag, cases = a.index("5", 1), []string{"0", "2, 3"}
	}
	return fmt.Sprintf("switch %s {\ncase %s:\n%s%s\ncase %s:\n%sdefault:\n%s}",
		tag, cases[0], a.block(depth), pick(a, "", "", "fallthrough"), cases[1], a.block(depth), a.block(depth))
}

// loop always ends, after at most a few dozen passes.
func (a *author) loop(depth int) string {
	outer, label, counter := len(a.variables), a.fresh("loop"), a.fresh("i")
	header, typ := "", "int"
	switch a.IntN(6) {
	case 0:
		header = fmt.Sprintf("for %s := range %d", counter, pick(a, 1, 2, 3, 4, 20))
	case 1:
		header = fmt.Sprintf("for %s := range %s", counter, a.below("9", 1))
	case 2:
		header = fmt.Sprintf("for %[1]s := 0; %[1]s < 12 && %[2]s; %[1]s++", counter, a.expression("bool", 2))
	case 3:
		header = fmt.Sprintf("for %[1]s := %[2]s; %[1]s > 0; %[1]s -= 2", counter, a.below("15", 1))
	case 4:
		header, typ = fmt.Sprintf("for _, %s := range u.Narrow[:min(6, len(u.Narrow))]", counter), "float32"
	case 5:
		header = fmt.Sprintf("for %s := range min(u.Count, 7)", counter)
	}
	a.variables, a.labels = append(a.variables, variable{counter, typ, true}), append(a.labels, label)
	body := a.block(depth)
	if a.IntN(2) == 0 {
		body += a.jump() + "\n" + a.block(0)
	}
	a.variables, a.labels = a.variables[:outer], a.labels[:len(a.labels)-1]
	if !strings.Contains(body, label+"\n") {
		return fmt.Sprintf("%s {\n_ = %s\n%s}", header, counter, body)
	}
	return fmt.Sprintf("%s:\n%s {\n_ = %s\n%s}", label, header, counter, body)
}

func (a *author) columnType() string {
	typ := a.anyType()
	switch {
	case typ == "float64" && a.IntN(8) == 0:
		return "shared.Pair"
	case typ == "float32" && a.IntN(8) == 0:
		return "[3]float32"
	case slices.Contains([]string{"bool", "float32", "float64", "int", "int32", "int64"}, typ):
		return typ
	}
	return a.float()
}

// function declares one with these parameters, of which the first is a float, and the uniform u.
func (a *author) function(name string, parameters, results []string, statements int) string {
	a.variables, a.results = nil, results
	var declared []string
	for _, typ := range parameters {
		name := a.fresh("x")
		switch declared = append(declared, name+" "+typ); typ {
		case "shared.Pair":
			a.variables = append(a.variables, variable{name: name + ".A", typ: "float64"}, variable{name: name + ".B", typ: "float64"})
		case "[3]float32":
			a.variables = append(a.variables, variable{name: name + "[0]", typ: "float32"}, variable{name: name + "[2]", typ: "float32"})
		default:
			a.variables = append(a.variables, variable{name: name, typ: typ})
		}
	}
	body := a.statements(2, statements)
	return fmt.Sprintf("func %s(u *shared.Uniform, %s) (%s) {\n%s%s\n}\n\n", name, strings.Join(declared, ", "), strings.Join(results, ", "), body, a.returning())
}

// randomFormula returns the text of a formula and its helpers, and its mode.
func randomFormula(name string, seed uint64) (text, mode string) {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 2))}
	a.palette, a.calls, mode = pick(a, palettes...), a.IntN(4), pick(a, "fast", "fast", "relaxed", "precise")
	if a.IntN(2) == 0 {
		h := helper{name: "helper" + name, result: a.number(), parameters: []string{a.float(), a.anyType()}}
		text = a.function(h.name, h.parameters, []string{h.result}, 1+a.IntN(2))
		a.helpers = append(a.helpers, h)
	}
	parameters, results := []string{a.float()}, []string{a.columnType()}
	for range pick(a, 0, 1, 1, 2, 3, 9) {
		parameters = append(parameters, a.columnType())
	}
	for range pick(a, 0, 0, 1, 2) {
		results = append(results, a.columnType())
	}
	text += fmt.Sprintf("//mth:kernel uniform=u mode=%s sum\n", mode) + a.function(name, parameters, results, 1+a.IntN(5))
	return text, mode
}
