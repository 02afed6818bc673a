package front

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

func (f *frame) eval(e ast.Expr) value {
	outer := f.at
	f.at = e
	v := f.evaluate(e)
	f.at = outer
	return v
}

func (f *frame) evaluate(e ast.Expr) value {
	switch known := f.info.Types[e]; {
	case known.IsNil():
		return f.pointer(nowhere{})
	case known.Value != nil && known.Value.Kind() == constant.String:
		return value{unusable: unsupported(types.Typ[types.String])}
	case known.Value != nil:
		return f.constant(f.kindOf(known.Type), known.Value)
	}
	if named := f.namedFunction(e); named != nil {
		return value{callee: named}
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.eval(e.X)
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.StarExpr:
		return f.locate(e).load(f)
	case *ast.CallExpr:
		return f.call(e)
	case *ast.UnaryExpr:
		return f.counted(f.unary(e))
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return f.shortCircuit(e)
		}
		f.refuseInterfaces(e.X, e.Y)
		return f.binary(e.Op, f.eval(e.X), f.eval(e.Y))
	case *ast.SliceExpr:
		return f.reslice(e)
	case *ast.CompositeLit:
		return f.composite(e, f.typeOf(e))
	case *ast.FuncLit:
		return f.closure(e)
	case *ast.TypeAssertExpr:
		f.refuseInterfaces(e.X)
	}
	f.fail("%s cannot be compiled; use numbers, bools, and structs, arrays or slices of them", types.ExprString(e))
	return value{}
}

// refuseInterfaces is needed since an interface is executed as the value in it, which has no type.
func (f *frame) refuseInterfaces(operands ...ast.Expr) {
	for _, operand := range operands {
		if t := f.typeOf(operand); types.IsInterface(t) {
			f.fail("%s", unsupported(t))
		}
	}
}

// evalList spreads the results of a lone call, as Go does.
func (f *frame) evalList(list []ast.Expr) []value {
	var values []value
	for _, e := range list {
		if _, several := f.info.TypeOf(e).(*types.Tuple); several {
			return slices.Clone(f.eval(e).parts)
		}
		values = append(values, f.eval(e))
	}
	return values
}

// locate returns the place of an expression, which for one that has none holds a copy.
func (f *frame) locate(e ast.Expr) place {
	if f.info.Types[e].Value != nil {
		return placeOf(f.eval(e))
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.locate(e.X)
	case *ast.Ident:
		return f.variable(e)
	case *ast.StarExpr:
		return f.dereference(f.eval(e.X))
	case *ast.IndexExpr:
		return f.element(f.elements(e.X), f.eval(e.Index))
	case *ast.SelectorExpr:
		selection := f.info.Selections[e]
		if selection == nil {
			return f.variable(e.Sel)
		}
		if selection.Kind() != types.FieldVal {
			f.fail("the method value %s cannot be compiled; call the method, inside a function literal if need be", types.ExprString(e))
		}
		field, _ := f.field(e.X, selection.Index())
		return field
	}
	return placeOf(f.eval(e))
}

// field follows the indexes of fields from e, through pointers too.
func (f *frame) field(e ast.Expr, indexes []int) (place, types.Type) {
	at, t := f.locate(e), f.typeOf(e)
	for _, i := range indexes {
		if pointer, ok := t.Underlying().(*types.Pointer); ok {
			at, t = f.dereference(at.load(f)), pointer.Elem()
		}
		at, t = at.part(f, f.index(i)), t.Underlying().(*types.Struct).Field(i).Type()
	}
	return at, t
}

func (f *frame) dereference(pointer value) place {
	f.giveUp(f.usable(pointer).target.isNil(f))
	return pointer.target
}

func (f *frame) address(of place) value {
	escape(of)
	return f.pointer(of)
}

func escape(p place) {
	if l, ok := p.(*local); ok {
		l.cell.escapes = true
	}
}

func (f *frame) variable(name *ast.Ident) place {
	object, ok := f.info.ObjectOf(name).(*types.Var)
	if !ok {
		f.fail("%s is not declared; mend the errors that go vet reports", name.Name)
	}
	if c, ok := f.variables[object]; ok {
		return &local{cell: c}
	}
	if f.globals[object] == nil {
		f.globals[object] = f.global(object)
	}
	return f.globals[object]
}

func (f *frame) composite(literal *ast.CompositeLit, t types.Type) value {
	switch shape := t.Underlying().(type) {
	case *types.Pointer: // an element whose & is left out
		return f.pointer(f.allocate(f.composite(literal, shape.Elem())))
	case *types.Array:
		return f.arrayLiteral(literal, shape.Elem(), shape.Len())
	case *types.Slice:
		array := f.arrayLiteral(literal, shape.Elem(), 0)
		return f.slice(f.allocate(array), len(array.parts))
	case *types.Struct:
		v := f.zero(t)
		for i, element := range literal.Elts {
			if pair, keyed := element.(*ast.KeyValueExpr); keyed {
				isKey := func(field *types.Var) bool { return field.Name() == pair.Key.(*ast.Ident).Name }
				i, element = slices.IndexFunc(slices.Collect(shape.Fields()), isKey), pair.Value
			}
			v.parts[i] = f.eval(element)
		}
		return v
	}
	return value{unusable: unsupported(t)}
}

// arrayLiteral returns an array of at least so many elements.
func (f *frame) arrayLiteral(literal *ast.CompositeLit, element types.Type, length int64) value {
	v, position := f.zeros(element, length), int64(0)
	for _, e := range literal.Elts {
		if pair, keyed := e.(*ast.KeyValueExpr); keyed {
			position, _ = constant.Int64Val(constant.ToInt(f.info.Types[pair.Key].Value))
			e = pair.Value
		}
		if missing := position + 1 - int64(len(v.parts)); missing > 0 {
			v.parts = append(v.parts, f.zeros(element, missing).parts...)
		}
		v.parts[position] = f.eval(e)
		position++
	}
	return v
}

func (f *frame) shortCircuit(e *ast.BinaryExpr) value {
	left := f.ordered(func() []value { return []value{f.eval(e.X)} })[0].node
	return boolean(f.thenAlso(left, e.Op, func() *ir.Value { return f.eval(e.Y).node }))
}

// thenAlso returns left && right() or left || right(), and runs right only for the lanes that need it.
func (f *frame) thenAlso(left *ir.Value, operator token.Token, right func() *ir.Value) *ir.Value {
	needsRight, combine := left, f.b.Both
	if operator == token.LOR {
		needsRight, combine = f.b.Not(left), f.b.Either
	}
	if needsRight.IsConst(0) {
		return left
	}
	before := maps.Clone(f.store)
	if f.under(needsRight, func() { left = combine(left, right()) }) {
		f.store = f.merge(needsRight, f.store, before)
	} else {
		f.store = before
	}
	return left
}

// ordered returns values that Go has read before any later call starts.
func (f *frame) ordered(read func() []value) []value {
	reads := len(f.unordered)
	values := read()
	f.unordered = f.unordered[:reads]
	return values
}
