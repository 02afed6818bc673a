package twin

import (
	"fmt"
	"go/constant"
	"go/types"
	"path"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// function spells a function or a method as a twin of some mode calls it.
func (w *Writer) function(function *types.Func, mode isa.Mode) string {
	switch {
	case w.InMode(function):
		modePath := front.ModePackages[mode]
		inMode := fmt.Sprintf("%s.%s[float64]", w.file.Import(modePath, path.Base(modePath)), function.Name())
		if !front.IsMathLgamma(function) {
			return inMode
		}
		return w.declare(declared{function, mode}, Capitalised(mode.String())+function.Name(), func(name string) string {
			return fmt.Sprintf("func %s(%[2]sIn float64) (float64, int) { return %[3]s(%[2]sIn), %[4]s(%[2]sIn) }", name, w.Prefix, inMode, w.runtime("GammaSign"))
		})
	case w.copied[function]:
	case w.Source.Visible(function):
		return w.file.Object(function)
	default:
		return w.unreachable(function.Type(), "")
	}
	stem := Capitalised(mode.String()) + Capitalised(ReceiverName(function)+Capitalised(function.Name()))
	return w.declare(declared{function, mode}, stem, func(name string) string {
		decl, info := w.Source.Declaration(function)
		signature := w.typeParameters(front.TypeParameters(function)) + w.signature(Parameters(function), function.Signature(), true)
		original := function.Pkg().Name() + "." + DeclaredName(function)
		return fmt.Sprintf("// %s is a copy of %s.\nfunc %[1]s%[3]s %s", name, original, signature, w.copyOf(decl.Body, info, mode))
	})
}

// unreachable spells a value of some type that twins cannot have, and that uses the operands.
// The formula would have been refused if it could get there.
func (w *Writer) unreachable(t types.Type, operands string) string {
	return fmt.Sprintf("%s[%s](%s)", w.runtime("Unreachable"), w.typ(t), operands)
}

// variable spells a package variable.
func (w *Writer) variable(v *types.Var) string {
	key, stem := declared{object: v}, Capitalised(v.Name())
	switch visible := w.Source.Visible(v); {
	case visible && w.differs(v.Type()):
		return fmt.Sprintf("(*%s[%s](&%s))", w.runtime("View"), w.typ(v.Type()), w.file.Object(v))
	case visible:
		return w.file.Object(v)
	case w.Source.IsHiddenConstant(v):
		return w.declare(key, stem, func(name string) string {
			initial, info := w.Source.InitialValue(v)
			return fmt.Sprintf("var %s %s = %s", name, w.typ(v.Type()), w.copyOf(initial, info, isa.Fast))
		})
	case w.Source.IsStandard(v.Pkg()):
		return "(*" + w.unreachable(types.NewPointer(v.Type()), "") + ")"
	}
	if linked := w.file.names.links[v]; linked != "" && linked != w.names[key] { // by another file, which has its own mirrors
		return fmt.Sprintf("(*%s[%s](&%s))", w.runtime("View"), w.typ(v.Type()), linked)
	}
	w.file.hasLinks = true
	w.file.names.links[v] = w.declare(key, stem, func(name string) string {
		return fmt.Sprintf("//go:linkname %s %s.%s\nvar %[1]s %[4]s", name, symbolPrefix(v.Pkg().Path()), v.Name(), w.typ(v.Type()))
	})
	return w.names[key]
}

// symbolPrefix returns an import path as the linker spells it.
func symbolPrefix(importPath string) string {
	dir, last := path.Split(importPath)
	return dir + strings.ReplaceAll(last, ".", "%2e")
}

func (w *Writer) constant(c *types.Const) string {
	if w.Source.Visible(c) && !w.differs(c.Type()) {
		return w.file.Object(c)
	}
	return w.declare(declared{object: c}, Capitalised(c.Name()), func(name string) string {
		if basic, ok := c.Type().(*types.Basic); !ok || basic.Info()&types.IsUntyped == 0 {
			name += " " + w.typ(c.Type())
		}
		switch value, properties := c.Val(), c.Type().Underlying().(*types.Basic).Info(); {
		case properties&types.IsComplex != 0:
			return fmt.Sprintf("const %s = %s + %s*1i", name, exactFloat(constant.Real(value)), exactFloat(constant.Imag(value)))
		case properties&types.IsFloat != 0:
			return fmt.Sprintf("const %s = %s", name, exactFloat(value))
		}
		return fmt.Sprintf("const %s = %s", name, c.Val().ExactString())
	})
}

// exactFloat spells a number as a floating-point constant, which may be a quotient.
func exactFloat(value constant.Value) string {
	text := constant.ToFloat(value).ExactString()
	if numerator, denominator, isQuotient := strings.Cut(text, "/"); isQuotient {
		return numerator + ".0 / " + denominator + ".0" // an integer may have only 512 bits
	}
	if strings.ContainsAny(text, ".p") {
		return text
	}
	return text + ".0"
}
