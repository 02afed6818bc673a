package formulas

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// total is the Go text by which a Sum call adds up one result.
type total struct {
	typ string
	// declaration makes a buffer and a total, and argument passes a chunk of that buffer.
	declaration, argument string
	// addition follows each chunk, and value is the end.
	addition, value string
}

func (w *callWriter) totalOf(o operand, count string) total {
	buffer, sum, runtime, precise := o.private, w.local(o.private+"Total"), w.runtime(), w.mode == isa.Precise
	t := total{typ: w.file.Type(o.Type()), argument: buffer + "[:" + count + "]", value: sum}
	t.declaration = fmt.Sprintf("var %s [%s.SumChunk]%s\n", buffer, runtime, t.typ)
	switch o.column.kind {
	case boolColumn:
		t.typ, t.argument = "int", fmt.Sprintf("%s.MaskOver(%s[:], %s)", runtime, buffer, count)
		t.declaration = fmt.Sprintf("var %s [%s.SumChunk / 8]byte\n%s := 0\n", buffer, runtime, sum)
		t.addition = fmt.Sprintf("%s += %s.Count(%s)\n", sum, runtime, t.argument)
		return t
	case integerColumn:
		t.declaration += fmt.Sprintf("var %s %s\n", sum, t.typ)
		t.addition = fmt.Sprintf("%s += %s.SumOf(%s)\n", sum, runtime, t.argument)
		return t
	case floatColumn:
		t.declaration += fmt.Sprintf("%s := %s.NewTotal[%s](%t)\n", sum, runtime, t.typ, precise)
	case recordColumn:
		t.declaration += fmt.Sprintf("%s := %s.NewTotals[%s, %s](%t)\n", sum, runtime, t.typ, w.file.Type(o.column.number), precise)
	}
	t.addition, t.value = fmt.Sprintf("%s.Add(%s)\n", sum, t.argument), sum+".Value()"
	return t
}

func (w *callWriter) writeSum() {
	columns, n, from, count := w.local("columns"), w.local("n"), w.local("from"), w.local("count")
	var types, arguments, values []string
	var declarations, additions string
	for _, o := range w.operands[:w.results()] {
		t := w.totalOf(o, count)
		types, arguments, values = append(types, t.typ), append(arguments, t.argument), append(values, t.value)
		declarations, additions = declarations+t.declaration, additions+t.addition
	}
	chunks := spell(w.inputs(), func(o operand) string {
		switch {
		case o.column == nil:
			return o.private
		case o.is(boolColumn):
			return fmt.Sprintf("%s.From(%s)", o.private, from)
		}
		return fmt.Sprintf("%s[%s:][:%s]", o.private, from, count)
	})
	w.printf("\n// %sSum returns the sum of %s over all i.\n", w.Name(), w.oneElement())
	w.printf("%s (%s) {\nreturn %s\n}\n", w.header("Sum", w.inputs()), list(types), w.callOf("Sum", spell(w.inputs(), publicName)))

	w.printf("\nfunc %sSum%s(%s) (%s) {\n", w.stem, w.file.TypeParameters(w.Func), list(declare(w.inputs(), privateName)), list(types))
	w.printf("%s := %s\n%s := %s.Len(%s, %[1]s[:])\n%[6]s", columns, w.columnsOf(w.inputs()), n, w.runtime(), w.site("Sum"), declarations)
	w.printf("for %[1]s := 0; %[1]s < %s; %[1]s += %[3]s.SumChunk {\n%[4]s := %[3]s.Chunk(%[2]s - %[1]s)\n", from, n, w.runtime(), count)
	w.printf("%s\n%s}\nreturn %s\n}\n", w.callOf("Run", []string{w.site("Sum")}, arguments, chunks, []string{w.mask() + "{}"}), additions, list(values))
}
