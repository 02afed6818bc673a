package front

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

func (f *frame) eval(e ast.Expr) value {
	if known := f.info.Types[e]; known.Value != nil {
		return f.constant(f.kindOf(e, known.Type), known.Value)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.eval(e.X)
	case *ast.Ident:
		return f.variable(e)
	case *ast.SelectorExpr:
		selection := f.info.Selections[e]
		if selection == nil {
			return f.variable(e.Sel)
		}
		if selection.Kind() == types.FieldVal {
			v := f.eval(e.X)
			for _, field := range selection.Index() {
				v = v.parts[field]
			}
			return v
		}
	case *ast.CallExpr:
		return f.call(e)
	case *ast.UnaryExpr:
		return f.unary(e)
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return f.shortCircuit(e)
		}
		return f.binary(e, e.Op, f.eval(e.X), f.eval(e.Y))
	case *ast.IndexExpr:
		array, index := f.eval(e.X), f.eval(e.Index)
		if index.node.Op != ir.Const {
			return f.lookup(e, array, index.node)
		}
		return array.parts[f.static(e.Index, len(array.parts)-1)]
	case *ast.SliceExpr:
		parts := f.eval(e.X).parts
		if e.High != nil {
			parts = parts[:f.static(e.High, len(parts))]
		}
		if e.Low != nil {
			parts = parts[f.static(e.Low, len(parts)):]
		}
		return value{parts: parts}
	case *ast.CompositeLit:
		return f.composite(e)
	}
	f.fail(e, "%s is outside the subset", types.ExprString(e))
	return value{}
}

// evalList spreads the results of a lone call, as Go does.
func (f *frame) evalList(list []ast.Expr) []value {
	var values []value
	for _, e := range list {
		if _, several := f.info.TypeOf(e).(*types.Tuple); several {
			return f.eval(e).parts
		}
		values = append(values, f.eval(e))
	}
	return values
}

// static evaluates an integer that must be known at generation time.
func (f *frame) static(e ast.Expr, limit int) int {
	node := f.eval(e).node
	if node.Op != ir.Const || node.Imm > uint64(limit) || limit < 0 {
		f.fail(e, "%s must be a constant from 0 to %d", types.ExprString(e), limit)
	}
	return int(node.Imm)
}

func (f *frame) variable(name *ast.Ident) value {
	object, _ := f.info.ObjectOf(name).(*types.Var)
	if v, ok := f.variables[object]; ok {
		return v
	}
	if v, ok := f.globals[object]; ok {
		return v
	}
	declared, ok := f.source.globals[object]
	if !ok {
		f.fail(name, "%s is neither a local variable nor a package-level one with an initial value", name.Name)
	}
	v := (&frame{execution: f.execution, info: declared.info}).eval(declared.initial)
	v.table = object
	f.globals[object] = v
	return v
}

func (f *frame) composite(literal *ast.CompositeLit) value {
	t := f.info.TypeOf(literal)
	v := f.zero(literal, t)
	fields, isStruct := t.Underlying().(*types.Struct)
	for i, element := range literal.Elts {
		if pair, keyed := element.(*ast.KeyValueExpr); keyed {
			if !isStruct {
				f.fail(pair, "array literals with keys are outside the subset")
			}
			for i = 0; fields.Field(i).Name() != pair.Key.(*ast.Ident).Name; i++ {
			}
			element = pair.Value
		}
		if i == len(v.parts) {
			v.parts = append(v.parts, value{})
		}
		v.parts[i] = f.eval(element)
	}
	return v
}

// lookup indexes a constant table by a value that differs from lane to lane.
func (f *frame) lookup(e *ast.IndexExpr, array value, index *ir.Value) value {
	rows := len(array.parts)
	if array.table == nil || rows == 0 || rows&(rows-1) != 0 {
		f.fail(e, "an index that depends on the data needs a package-level array whose length is a power of two")
	}
	// Narrow indexes and entries take 32 bits.
	widen := func(v *ir.Value) *ir.Value { return f.b.Resize(v, false, max(v.Width, 32)) }
	table := f.tables[array.table]
	if table == nil {
		table = &ir.Table{Name: array.table.Name(), Width: widen(array.leaves()[0].node).Width}
		for _, row := range array.parts {
			var bits []uint64
			for _, leaf := range row.leaves() {
				if leaf.node.Op != ir.Const || leaf.node.Mask || widen(leaf.node).Width != table.Width {
					f.fail(e, "the entries of table %s must be constant numbers of one width", table.Name)
				}
				bits = append(bits, leaf.node.Imm)
			}
			table.Rows = append(table.Rows, bits)
		}
		f.tables[array.table] = table
	}
	column := -1
	return array.parts[0].mapLeaves(func(leaf value) *ir.Value {
		column++
		return f.b.Resize(f.b.Lookup(table, widen(index), column), false, leaf.node.Width)
	})
}

func (f *frame) shortCircuit(e *ast.BinaryExpr) value {
	left := f.eval(e.X).node
	needsRight, combine := left, f.b.Both
	if e.Op == token.LOR {
		needsRight, combine = f.b.Not(left), f.b.Either
	}
	if !needsRight.IsConst(0) {
		f.under(needsRight, func() { left = combine(left, f.eval(e.Y).node) })
	}
	return boolean(left)
}
