package twin

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// differs reports whether twins have another type in the place of t: a mirror, or one that holds a mirror.
func (w *Writer) differs(t types.Type) bool { return w.holdsMirror(t, map[*types.Named]bool{}) }

func (w *Writer) holdsMirror(t types.Type, visited map[*types.Named]bool) bool {
	holds := func(t types.Type) bool { return w.holdsMirror(t, visited) }
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return w.isMirrored(t.Origin(), visited) || slices.ContainsFunc(slices.Collect(t.TypeArgs().Types()), holds)
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(field *types.Var) bool {
			return w.opened[field.Origin()] || w.isVisibleField(field) && holds(field.Type())
		})
	case *types.Pointer:
		return holds(t.Elem())
	case *types.Slice:
		return holds(t.Elem())
	case *types.Array:
		return holds(t.Elem())
	}
	return false
}

func (w *Writer) isMirrored(t *types.Named, visited map[*types.Named]bool) bool {
	if visited[t] || !isGlobal(t.Obj()) {
		return false
	}
	visited[t] = true
	return !w.Source.Visible(t.Obj()) || w.holdsMirror(t.Underlying(), visited)
}

// typeName spells a declared type without its arguments.
func (w *Writer) typeName(t *types.Named) string {
	switch object := t.Obj(); {
	case !isGlobal(object):
		return object.Name()
	case !w.isMirrored(t, map[*types.Named]bool{}):
		return w.file.Object(object)
	}
	return w.declare(declared{object: t.Obj()}, Capitalised(t.Obj().Name()), func(name string) string {
		parameters := w.typeParameters(slices.Collect(t.TypeParams().TypeParams()))
		return fmt.Sprintf("// %s mirrors %s.%s.\ntype %[1]s%[4]s %s", name, t.Obj().Pkg().Name(), t.Obj().Name(), parameters, w.typ(t.Underlying()))
	})
}

// typ spells the type that twins have in the place of t.
func (w *Writer) typ(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return w.typeName(t.Origin()) + w.typeArguments(t.TypeArgs())
	case *types.TypeParam:
		return w.typeParameter(t)
	case *types.Pointer:
		return "*" + w.typ(t.Elem())
	case *types.Slice:
		return "[]" + w.typ(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), w.typ(t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", w.typ(t.Key()), w.typ(t.Elem()))
	case *types.Chan:
		return fmt.Sprintf([...]string{types.SendRecv: "chan (%s)", types.SendOnly: "chan<- %s", types.RecvOnly: "<-chan %s"}[t.Dir()], w.typ(t.Elem()))
	case *types.Signature:
		return "func" + w.signature(slices.Collect(t.Params().Variables()), t, false)
	case *types.Struct:
		return w.structType(t)
	case *types.Interface:
		return w.interfaceType(t)
	case *types.Union:
		var terms []string
		for term := range t.Terms() {
			tilde := ""
			if term.Tilde() {
				tilde = "~"
			}
			terms = append(terms, tilde+w.typ(term.Type()))
		}
		return strings.Join(terms, " | ")
	}
	return w.file.Type(t)
}

// structType gives a name to an embedded field whose type has another one in twins.
func (w *Writer) structType(t *types.Struct) string {
	var text strings.Builder
	for i := range t.NumFields() {
		field := t.Field(i)
		if !field.Embedded() || w.differs(field.Type()) || !hasName(pointee(field.Type()), field.Name()) {
			text.WriteString(field.Name() + " ")
		}
		text.WriteString(w.typ(field.Type()))
		if tag := t.Tag(i); tag != "" {
			fmt.Fprintf(&text, " %q", tag)
		}
		text.WriteString("\n")
	}
	return "struct {\n" + text.String() + "}"
}

func hasName(t types.Type, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name
}

func (w *Writer) interfaceType(t *types.Interface) string {
	var elements []string
	for embedded := range t.EmbeddedTypes() {
		elements = append(elements, w.typ(embedded))
	}
	for method := range t.ExplicitMethods() {
		elements = append(elements, method.Name()+strings.TrimPrefix(w.typ(method.Type()), "func"))
	}
	return "interface{ " + strings.Join(elements, "; ") + " }"
}

// typeParameter names one that a receiver has left blank.
func (w *Writer) typeParameter(t *types.TypeParam) string {
	if name := t.Obj().Name(); name != "_" {
		return name
	}
	return fmt.Sprint(w.Prefix, "Blank", t.Index())
}

func (w *Writer) typeParameters(parameters []*types.TypeParam) string {
	var items []string
	for _, parameter := range parameters {
		items = append(items, w.typeParameter(parameter)+" "+w.typ(parameter.Constraint()))
	}
	return bracketed(items)
}

func (w *Writer) typeArguments(arguments *types.TypeList) string {
	var items []string
	for argument := range arguments.Types() {
		items = append(items, w.typ(argument))
	}
	return bracketed(items)
}

// signature spells some parameters and the results of t, with or without their names.
func (w *Writer) signature(parameters []*types.Var, t *types.Signature, named bool) string {
	var in, out []string
	for i, parameter := range parameters {
		item := w.typ(parameter.Type())
		if t.Variadic() && i == len(parameters)-1 {
			item = "..." + strings.TrimPrefix(item, "[]")
		}
		if named {
			item = cmp.Or(parameter.Name(), "_") + " " + item
		}
		in = append(in, item)
	}
	for result := range t.Results().Variables() {
		item := w.typ(result.Type())
		if named {
			item = result.Name() + " " + item
		}
		out = append(out, item)
	}
	return fmt.Sprintf("(%s) (%s)", list(in), list(out))
}
