package formulas

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/gen/internal/twin"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// callWriter writes the calls of one formula.
//
// The calls that users see have the formula's own names for their parameters, and only pass them on. The
// work is done by functions with names of mthgen's, which cannot hide a type or a package variable.
type callWriter struct {
	*formula
	file  *twin.File
	twins *twin.Writer
	// operands holds the results, and then the receiver and the parameters.
	operands []operand
	text     strings.Builder
}

// operand is a parameter of the generated calls.
type operand struct {
	*types.Var
	// column is nil for a uniform.
	column *column
	// public and private are its names in the calls that users see, and in the others.
	public, private string
	// typ spells its type in those calls.
	typ string
}

func (o operand) is(kind columnKind) bool { return o.column != nil && o.column.kind == kind }

func writeCalls(f *formula, file *twin.File, twins *twin.Writer) string {
	w := &callWriter{formula: f, file: file, twins: twins}
	w.nameOperands()
	w.writeToAndWhere()
	if f.sum {
		w.writeSum()
	}
	w.writeRun()
	w.writeSpec()
	return w.text.String()
}

func (w *callWriter) printf(format string, args ...any) { fmt.Fprintf(&w.text, format, args...) }

func (w *callWriter) runtime() string { return w.file.Import(twin.Runtime, "formula") }
func (w *callWriter) mask() string {
	return w.file.Import(front.ModePackages[isa.Fast], "mth") + ".Mask"
}

// local returns a name for a variable of a private function.
func (w *callWriter) local(name string) string {
	for w.file.Means(name) || w.isTypeParameter(name) {
		name += "_"
	}
	return name
}

func (w *callWriter) isTypeParameter(name string) bool {
	return slices.ContainsFunc(front.TypeParameters(w.Func), func(p *types.TypeParam) bool { return p.Obj().Name() == name })
}

// unused returns a name for a parameter of a public call, which the formula does not name.
func (w *callWriter) unused(name string) string {
	for w.isTypeParameter(name) || slices.ContainsFunc(w.operands, func(o operand) bool { return o.Name() == name }) {
		name += "_"
	}
	return name
}

func (w *callWriter) nameOperands() {
	for _, v := range slices.Concat(slices.Collect(w.Signature().Results().Variables()), twin.Parameters(w.Func)) {
		o := operand{Var: v, public: v.Name(), typ: w.file.Type(v.Type())}
		if i := slices.IndexFunc(w.columns, func(c column) bool { return c.Var == v }); i >= 0 {
			o.column, o.typ = &w.columns[i], "[]"+o.typ
		}
		if o.is(boolColumn) {
			o.typ = w.mask()
		}
		w.operands = append(w.operands, o)
	}
	for i := range w.operands {
		o, stem, number := &w.operands[i], "dst", i
		if i >= w.results() {
			stem, number = "x", i-w.results()
		}
		o.private = w.local(fmt.Sprint(stem, number))
		if isOnlyResult := i == 0 && w.results() == 1; !isOnlyResult {
			stem = fmt.Sprint(stem, number)
		}
		if o.public == "" || o.public == "_" {
			o.public = w.unused(stem)
		}
	}
}

func (w *callWriter) inputs() []operand { return w.operands[w.results():] }

func spell(operands []operand, one func(operand) string) (items []string) {
	for _, o := range operands {
		items = append(items, one(o))
	}
	return items
}

func publicName(o operand) string  { return o.public }
func privateName(o operand) string { return o.private }

// declare spells a list of parameters, in which neighbours of one type share it.
func declare(operands []operand, name func(operand) string) (items []string) {
	for i, o := range operands {
		if i+1 < len(operands) && operands[i+1].typ == o.typ {
			items = append(items, name(o))
		} else {
			items = append(items, name(o)+" "+o.typ)
		}
	}
	return items
}

func list(items ...[]string) string { return strings.Join(slices.Concat(items...), ", ") }

// header spells a public call up to its results.
func (w *callWriter) header(form string, operands []operand, more ...string) string {
	name := w.Name() + form
	receiver := slices.IndexFunc(operands, func(o operand) bool { return o.Var == w.Signature().Recv() })
	if receiver < 0 {
		name += w.file.TypeParameters(w.Func)
	} else {
		name = fmt.Sprintf("(%s %s) %s", operands[receiver].public, operands[receiver].typ, name)
		operands = slices.Delete(slices.Clone(operands), receiver, receiver+1)
	}
	return fmt.Sprintf("func %s(%s)", name, list(declare(operands, publicName), more))
}

// site spells the name with which a call's panics start.
func (w *callWriter) site(form string) string {
	return fmt.Sprintf("%q", w.Pkg().Name()+"."+twin.DeclaredName(w.Func)+form)
}

// callOf spells a call of one of the formula's private functions.
func (w *callWriter) callOf(suffix string, arguments ...[]string) string {
	return w.stem + suffix + twin.TypeArguments(w.Func) + "(" + list(arguments...) + ")"
}

// oneElement spells the formula's call on element i, for a doc comment.
func (w *callWriter) oneElement() string {
	arguments, name := spell(w.inputs(), func(o operand) string { return o.at(o.public, "i") }), w.Name()
	if w.Signature().Recv() != nil {
		arguments, name = arguments[1:], arguments[0]+"."+name
	}
	return name + "(" + list(arguments) + ")"
}

// at spells the operand's element at an index.
func (o operand) at(name, index string) string {
	switch {
	case o.column == nil:
		return name
	case o.is(boolColumn):
		return name + ".At(" + index + ")"
	}
	return name + "[" + index + "]"
}

func (w *callWriter) writeToAndWhere() {
	names, mask := spell(w.operands, publicName), w.unused("mask")
	w.printf("\n// %sTo computes %s for each i", w.Name(), w.oneElement())
	if w.results() > 0 {
		w.printf(", into %s", list(names[:w.results()]))
	}
	w.printf(".\n%s {\n%s\n}\n", w.header("To", w.operands), w.callOf("Run", []string{w.site("To")}, names, []string{w.mask() + "{}"}))
	w.printf("\n// %[1]sWhere is %[1]sTo for the elements that %[2]s selects. The others keep their value.\n", w.Name(), mask)
	w.printf("%s {\n%s\n}\n", w.header("Where", w.operands, mask+" "+w.mask()), w.callOf("Run", []string{w.site("Where")}, names, []string{mask}))
}

// columnsOf spells an array of the formula.Column of those operands that have one.
func (w *callWriter) columnsOf(operands []operand) string {
	var items []string
	for _, o := range operands {
		if o.is(boolColumn) {
			items = append(items, fmt.Sprintf("%s.Bools(%s)", w.runtime(), o.private))
		} else if o.column != nil {
			items = append(items, fmt.Sprintf("%s.Slice(%s, %d)", w.runtime(), o.private, o.column.numbers))
		}
	}
	return fmt.Sprintf("[...]%s.Column{%s}", w.runtime(), list(items))
}

func (w *callWriter) writeRun() {
	unsafe := w.file.Import("unsafe", "unsafe")
	var addresses []string
	for _, v := range w.variables {
		if i := slices.IndexFunc(w.operands, func(o operand) bool { return o.Var == v }); i >= 0 {
			addresses = append(addresses, fmt.Sprintf("%s.Pointer(&%s)", unsafe, w.operands[i].private))
		} else {
			addresses = append(addresses, fmt.Sprintf("%s.Pointer(%s)", unsafe, w.twins.Address(v)))
		}
	}
	// The body may import more, and then the names of the locals must not hide that.
	i, mask := w.local("i"), w.local("mask")
	element := w.element(i, mask)
	name, columns, scratch, from, to := w.local("name"), w.local("columns"), w.local("addresses"), w.local("from"), w.local("to")
	w.printf("\nfunc %sRun%s(%s) {\n", w.stem, w.file.TypeParameters(w.Func),
		list([]string{name + " string"}, declare(w.operands, privateName), []string{mask + " " + w.mask()}))
	w.printf("%s := %s\n%s := [%d]%s.Pointer{%s}\n", columns, w.columnsOf(w.operands), scratch, w.addressCount(), unsafe, list(addresses))
	w.printf("%s%s.Run(%s, %s[:], %s[:], %s, func(%s, %s int) {\n", w.stem, w.instanceIndex(), name, columns, scratch, mask, from, to)
	w.printf("for %[1]s := %s; %[1]s < %[3]s; %[1]s++ {\n%[4]s\n}\n})\n}\n", i, from, to, element)
}

// addressCount is what formula.Run asks for.
func (w *callWriter) addressCount() int {
	paths, numbers := 0, 0
	for _, in := range w.instances {
		paths = max(paths, len(slices.Concat(in.paths...)))
	}
	for _, c := range w.columns {
		numbers += c.numbers
	}
	return len(w.variables) + 1 + paths + numbers
}

func (w *callWriter) instanceIndex() string {
	var terms []string
	for i, parameter := range front.TypeParameters(w.Func) {
		terms = append(terms, strings.TrimSuffix(fmt.Sprintf("%s.Wide[%s]()<<%d", w.runtime(), parameter.Obj().Name(), i), "<<0"))
	}
	if terms == nil {
		return ""
	}
	return "[" + strings.Join(terms, "|") + "]"
}

// element spells the statements by which the twin computes one element.
func (w *callWriter) element(i, mask string) string {
	arguments := spell(w.inputs(), func(o operand) string {
		if o.is(boolColumn) && o.Type() != types.Typ[types.Bool] {
			return w.file.Type(o.Type()) + "(" + o.at(o.private, i) + ")"
		}
		return o.at(o.private, i)
	})
	call := w.twins.Entry(w.Func, w.mode) + twin.TypeArguments(w.Func) + "(" + list(arguments) + ")"
	if w.results() == 0 {
		return call
	}
	var before, after strings.Builder
	targets := spell(w.operands[:w.results()], func(o operand) string {
		if !o.is(boolColumn) {
			return o.at(o.private, i)
		}
		bit := w.local(o.private + "Bit")
		fmt.Fprintf(&before, "var %s %s\n", bit, w.file.Type(o.Type()))
		fmt.Fprintf(&after, "\n%s.Set(%s, %s, bool(%s), %s)", w.runtime(), o.private, i, bit, mask)
		return bit
	})
	return before.String() + list(targets) + " = " + call + after.String()
}

func (w *callWriter) writeSpec() {
	if len(front.TypeParameters(w.Func)) == 0 {
		w.printf("\nvar %s = %s\n", w.stem, w.spec(w.instances[0]))
		return
	}
	w.printf("\nvar %s = [...]*%s.Formula{\n", w.stem, w.runtime())
	for _, in := range w.instances {
		w.printf("%d: %s,\n", in.index, w.spec(in))
	}
	w.printf("}\n")
}

func (w *callWriter) spec(in *instance) string {
	var uniforms, mirrors []string
	pointerTo := func(v *types.Var) string {
		t := front.Substitute(v.Type(), in.arguments)
		pointer := "(*" + w.file.Type(t) + ")(nil)"
		if check := w.twins.MirrorCheck(pointer, t); check != "" && !slices.Contains(mirrors, check+",\n") {
			mirrors = append(mirrors, check+",\n")
		}
		return pointer
	}
	for i, v := range w.variables {
		var pointer string
		if i < len(w.uniforms) {
			pointer = pointerTo(v)
		} else if pointer = w.twins.Address(v); w.twins.MirrorCheck(pointer, v.Type()) != "" {
			mirrors = append(mirrors, w.twins.MirrorCheck(pointer, v.Type())+",\n")
		}
		arguments := []string{pointer}
		for _, path := range in.paths[i] {
			arguments = append(arguments, fmt.Sprintf("%q", path))
		}
		uniforms = append(uniforms, fmt.Sprintf("%s.Reads(%s),\n", w.runtime(), list(arguments)))
	}
	for _, c := range w.columns {
		pointerTo(c.Var)
	}
	text := fmt.Sprintf("%[1]s.New(%[1]s.Spec{\nKernels: %sKernels,\nResults: %d,\nWidths: %#v,\n", w.runtime(), w.stem+in.ending, w.results(), in.widths)
	if uniforms != nil {
		text += fmt.Sprintf("Uniforms: []%s.Uniform{\n%s},\n", w.runtime(), strings.Join(uniforms, ""))
	}
	if mirrors != nil {
		text += fmt.Sprintf("Mirrors: []bool{\n%s},\n", strings.Join(mirrors, ""))
	}
	return text + "})"
}
