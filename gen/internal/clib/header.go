package clib

import (
	"fmt"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// arrayCalls returns the declarations for mthintrin.h.
func arrayCalls(op *build.Op) string {
	if !hasArrayCalls(op) {
		return ""
	}
	var text strings.Builder
	elem := cTypes[op.Elem.String()]
	parameters := []string{elem + " *dst"}
	if op.Signature.Results() == 2 {
		parameters = []string{elem + " *sines", elem + " *cosines"}
	}
	names := op.ArgumentNames()
	for i, typ := range op.Signature.Arguments(op.Elem) {
		parameters = append(parameters, fmt.Sprintf("const %s *%s", cTypes[typ], names[i]))
	}
	if op.Elem == isa.Float32 {
		fmt.Fprintf(&text, "\n/* %s%s. */\n", strings.ToUpper(op.Doc[:1]), op.Doc[1:])
	}
	for mode := range isa.NumModes {
		fmt.Fprintf(&text, "void %s(%s, size_t count);\n", arrayName(op, mode), strings.Join(parameters, ", "))
	}
	return text.String()
}
