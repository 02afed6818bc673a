package clib

import (
	"fmt"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// hasArrayCalls leaves out the real arithmetic that a compiler does as well, such as add.
func hasArrayCalls(op *build.Op) bool {
	return op.Forms.Has(tables.To) && (op.Family == tables.Complex || op.Forms.Has(tables.Vec))
}

// hasScalarCalls reports whether the library exports scalar calls and their vector variants.
// gcc vectorises no call that stores through a pointer, so the header itself defines those with two results.
func hasScalarCalls(op *build.Op) bool {
	return hasArrayCalls(op) && op.Family == tables.Real && op.Signature != tables.Pair
}

// hasMixedSizes reports whether the exponent is narrower or wider than the base.
func hasMixedSizes(op *build.Op) bool {
	return op.Signature.ExponentBits() > 0 && op.Signature.ExponentBits() != op.Elem.Bits()
}

// stem returns what the scalar and array calls of a function begin with.
func stem(function string, mode isa.Mode) string {
	if function == "aint" {
		function = "trunc"
	}
	return "mth_" + [...]string{"", "relaxed_", "precise_"}[mode] + function
}

func scalarName(op *build.Op, mode isa.Mode) string { return stem(op.Name, mode) + floatSuffix(op) }

func arrayName(op *build.Op, mode isa.Mode) string {
	return stem(op.Name, mode) + "_" + arraySuffix(op)
}

func arraySuffix(op *build.Op) string {
	if op.Elem.IsComplex() {
		return fmt.Sprint("c", op.Elem.Bits())
	}
	return fmt.Sprint("f", op.Elem.Bits())
}

// headerType returns the name in mthintrin.h of a type of Go.
func headerType(goType string) string {
	if strings.HasPrefix(goType, "complex") {
		return "mth_" + goType
	}
	return cTypes[goType]
}

// argumentList declares the arguments, each by a format of its type and its name.
func argumentList(op *build.Op, format string) string {
	var list []string
	for i, name := range op.ArgumentNames() {
		list = append(list, fmt.Sprintf(format, headerType(op.Arguments[i]), name))
	}
	return strings.Join(list, ", ")
}

// arrayCalls returns their declarations. Those of a function's first type begin with its description.
func arrayCalls(op *build.Op) string {
	if !hasArrayCalls(op) {
		return ""
	}
	var text strings.Builder
	if op.Elem == op.Elems()[0] {
		fmt.Fprintf(&text, "\n/* %s%s. */\n", strings.ToUpper(op.Doc[:1]), op.Doc[1:])
	}
	results := headerType(op.Results[0]) + " *dst"
	if op.Signature == tables.Pair {
		results = fmt.Sprintf("%s *sines, %[1]s *cosines", headerType(op.Results[0]))
	}
	for mode := range isa.NumModes {
		fmt.Fprintf(&text, "void %s(%s, %s, size_t count);\n", arrayName(op, mode), results, argumentList(op, "const %s *%s"))
	}
	return text.String()
}

// ScalarCalls returns the declarations of those that the library exports.
func (*library) ScalarCalls(op *build.Op) string {
	if !hasScalarCalls(op) {
		return ""
	}
	attributes := "MTH_VECTORISED"
	if hasMixedSizes(op) {
		attributes = "MTH_VECTORISED_ON_X86"
	}
	var text strings.Builder
	for mode := range isa.NumModes {
		fmt.Fprintf(&text, "%s %s %s(%s);\n", attributes, headerType(op.Results[0]), scalarName(op, mode), argumentList(op, "%s %s"))
	}
	return text.String()
}

// InlineCalls returns the definitions of the scalar calls with two results.
func (*library) InlineCalls(op *build.Op) string {
	if !hasArrayCalls(op) || op.Signature != tables.Pair {
		return ""
	}
	var text strings.Builder
	for mode := range isa.NumModes {
		half := func(function string) string {
			return stem(strings.Replace(op.Name, "sincos", function, 1), mode) + floatSuffix(op)
		}
		fmt.Fprintf(&text, "MTH_INLINE void %s(%s x, %[2]s *sine, %[2]s *cosine) { *sine = %[3]s(x); *cosine = %[4]s(x); }\n",
			scalarName(op, mode), headerType(op.Results[0]), half("sin"), half("cos"))
	}
	return text.String()
}
