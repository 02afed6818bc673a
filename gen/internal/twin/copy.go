package twin

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// copier copies the code of one declaration.
type copier struct {
	*Writer
	info *types.Info
	mode isa.Mode
	// inPanic is set in the argument of panic, where functions and products stay as they are.
	inPanic    bool
	loopBodies map[*ast.BlockStmt]bool
}

func (w *Writer) copyOf(n ast.Node, info *types.Info, mode isa.Mode) string {
	return (&copier{Writer: w, info: info, mode: mode, loopBodies: map[*ast.BlockStmt]bool{}}).text(n)
}

// text returns a node as twins have it.
func (c *copier) text(n ast.Node) string {
	switch n := n.(type) {
	case *ast.Ident:
		return c.name(n)
	case *ast.SelectorExpr:
		return c.selector(n)
	case *ast.StructType:
		return c.typ(c.info.TypeOf(n))
	case *ast.CallExpr:
		return c.call(n)
	case *ast.BinaryExpr:
		if t := c.info.TypeOf(n); !c.inPanic && c.info.Types[n].Value == nil && mayFuse(n.Op, t) {
			return c.rounded(t, c.text(n.X), n.Op, c.text(n.Y))
		}
	case *ast.AssignStmt:
		if t := c.info.TypeOf(n.Lhs[0]); mayFuse(n.Tok, t) {
			return c.update(n, t)
		}
	case *ast.ForStmt:
		c.loopBodies[n.Body] = true
	case *ast.RangeStmt:
		c.loopBodies[n.Body] = true
	case *ast.BlockStmt:
		return c.block(n)
	}
	return c.spliced(n)
}

// spliced returns the source of a node, with each child as twins have it.
func (c *copier) spliced(n ast.Node) string {
	var text strings.Builder
	from := n.Pos()
	ast.Inspect(n, func(child ast.Node) bool {
		if _, isComment := child.(*ast.CommentGroup); child != n && child != nil && !isComment {
			text.WriteString(c.source(from, child.Pos()) + c.text(child))
			from = child.End()
		}
		return child == n
	})
	return text.String() + c.source(from, n.End())
}

func (c *copier) source(from, to token.Pos) string {
	file := c.Source.Root.Fset.File(from)
	return string(c.Text(file)[file.Offset(from):file.Offset(to)])
}

func (c *copier) name(n *ast.Ident) string {
	object := c.info.Uses[n]
	if object != nil && object.Parent() == types.Universe && c.file.root.Scope().Lookup(n.Name) != nil {
		c.fail(n, "this code needs Go's own %s, which package %s declares again; rename that", n.Name, c.file.root.Name())
	}
	if !isGlobal(object) && (object == nil || object.Pkg() != types.Unsafe) {
		return n.Name
	}
	switch object := object.(type) {
	case *types.Func:
		if !c.inPanic {
			return c.function(object, c.mode)
		}
	case *types.Var:
		return c.variable(object)
	case *types.Const:
		return c.constant(object)
	case *types.TypeName:
		return c.declaredType(n, object)
	}
	return c.file.Object(object)
}

// declaredType spells a type's name. Any arguments follow it in the source.
func (c *copier) declaredType(n *ast.Ident, object *types.TypeName) string {
	if named, ok := object.Type().(*types.Named); ok {
		return c.typeName(named)
	}
	if c.Source.Visible(object) && !c.differs(object.Type()) {
		return c.file.Object(object)
	}
	return c.declare(declared{object: object}, Capitalised(n.Name), func(name string) string {
		parameters := slices.Collect(object.Type().(*types.Alias).TypeParams().TypeParams())
		return fmt.Sprintf("type %s%s = %s", name, c.typeParameters(parameters), c.typ(object.Type()))
	})
}

func (c *copier) selector(n *ast.SelectorExpr) string {
	switch selection := c.info.Selections[n]; {
	case selection == nil:
		return c.name(n.Sel)
	case selection.Kind() == types.FieldVal:
		return c.operand(n.X, selection)
	case c.inPanic:
		return c.spliced(n)
	case selection.Kind() == types.MethodExpr:
		return c.unreachable(c.info.TypeOf(n), "")
	}
	return c.unreachable(c.info.TypeOf(n), c.text(n.X))
}

// operand spells every field that a selection goes through, since mirrors embed nothing.
func (c *copier) operand(x ast.Expr, selection *types.Selection) string {
	text := c.text(x)
	for _, field := range fieldsOf(selection) {
		text += "." + field.Name()
	}
	return text
}

func (c *copier) call(n *ast.CallExpr) string {
	if isPanic(n, c.info) && len(n.Args) == 1 {
		return "panic(" + c.panicValue(n.Args[0]) + ")"
	}
	selector, _ := ast.Unparen(n.Fun).(*ast.SelectorExpr)
	selection := c.info.Selections[selector]
	if c.inPanic || selection == nil || selection.Kind() != types.MethodVal || !c.copied[selection.Obj().(*types.Func).Origin()] {
		return c.spliced(n)
	}
	method := selection.Obj().(*types.Func)
	start := c.function(method.Origin(), c.mode) + c.typeArguments(front.ReceiverArguments(method)) + "(" + c.receiver(selector.X, selection)
	var arguments []string
	for _, argument := range n.Args {
		if results, several := c.info.TypeOf(argument).(*types.Tuple); several {
			return c.spreading(start, results, method.Signature()) + "(" + c.text(argument) + ")"
		}
		arguments = append(arguments, ", "+c.text(argument))
	}
	if n.Ellipsis.IsValid() {
		arguments = append(arguments, "...")
	}
	return start + strings.Join(arguments, "") + ")"
}

// receiver adds the & or the * that a method call implies.
func (c *copier) receiver(x ast.Expr, selection *types.Selection) string {
	have := selection.Recv()
	for _, field := range fieldsOf(selection) {
		have = field.Type()
	}
	_, hasPointer := have.Underlying().(*types.Pointer)
	_, wantsPointer := selection.Obj().(*types.Func).Signature().Recv().Type().Underlying().(*types.Pointer)
	switch text := c.operand(x, selection); {
	case wantsPointer && !hasPointer:
		return "&" + text
	case hasPointer && !wantsPointer:
		return "*" + text
	default:
		return text
	}
}

// spreading returns a function that ends a call with its own parameters. Go spreads the results of a call only over a whole list.
func (c *copier) spreading(start string, values *types.Tuple, method *types.Signature) string {
	var parameters []*types.Var
	for i := range values.Len() {
		parameters = append(parameters, types.NewParam(token.NoPos, nil, fmt.Sprint(c.Prefix, "In", i), values.At(i).Type()))
		start += ", " + parameters[i].Name()
	}
	var results []*types.Var
	for result := range method.Results().Variables() {
		results = append(results, types.NewParam(token.NoPos, nil, "", result.Type()))
	}
	if len(results) > 0 {
		start = "return " + start
	}
	signature := types.NewSignatureType(nil, nil, nil, nil, types.NewTuple(results...), false)
	return fmt.Sprintf("func%s { %s) }", c.signature(parameters, signature, true), start)
}

// panicValue keeps an argument that the user's package could have written itself, and quotes any other.
func (c *copier) panicValue(e ast.Expr) string {
	var locals []string
	spellable := true
	for n := range ast.Preorder(e) {
		if operand, ok := n.(ast.Expr); ok && c.info.Types[operand].Value == nil && c.differs(c.info.TypeOf(operand)) {
			spellable = false
		}
		switch object := used(n, c.info); object.(type) {
		case *types.Var, *types.Func, *types.TypeName:
			if !isLocal(object) {
				spellable = spellable && (c.Source.Visible(object) || !isGlobal(object) && object.Exported())
			} else if _, isVariable := object.(*types.Var); isVariable && object.Pos() < e.Pos() {
				locals = append(locals, ", "+object.Name())
			}
		}
	}
	if !spellable {
		return fmt.Sprintf("%s(%q%s)", c.runtime("Quoted"), types.ExprString(e), strings.Join(locals, ""))
	}
	verbatim := *c
	verbatim.inPanic = true
	return verbatim.text(e)
}

// rounded spells a product or a quotient that Go will not fuse.
func (c *copier) rounded(t types.Type, x string, operator token.Token, y string) string {
	if isComplex(t) {
		function := map[token.Token]string{token.MUL: "Product", token.QUO: "Quotient"}[operator]
		return fmt.Sprintf("%s[%s](%s, %s)", c.runtime(function), c.typ(t), x, y)
	}
	if basic, ok := t.(*types.Basic); ok && c.file.root.Scope().Lookup(basic.Name()) == nil && !c.file.locals[basic.Name()] {
		return fmt.Sprintf("%s(%s %s %s)", basic.Name(), x, operator, y)
	}
	return fmt.Sprintf("%s(%s %s %s)", c.runtime("Rounded"), x, operator, y)
}

var anyComplex = types.NewInterfaceType(nil, []types.Type{types.NewUnion([]*types.Term{
	types.NewTerm(true, types.Typ[types.Complex64]), types.NewTerm(true, types.Typ[types.Complex128]),
})}).Complete()

func isComplex(t types.Type) bool { return types.Satisfies(t, anyComplex) }

// update spells x *= y and x /= y.
func (c *copier) update(n *ast.AssignStmt, t types.Type) string {
	target, operator, operand := c.text(n.Lhs[0]), front.AssignOperator(n.Tok), c.text(n.Rhs[0])
	for part := range ast.Preorder(n.Lhs[0]) {
		if _, isCall := part.(*ast.CallExpr); isCall { // which must run only once
			return fmt.Sprintf("func(p *%[1]s, y %[1]s) { *p = %s }(&%s, %s)", c.typ(t), c.rounded(t, "*p", operator, "y"), target, operand)
		}
	}
	return target + " = " + c.rounded(t, target, operator, "("+operand+")")
}

// block starts the body of a loop with the meter.
func (c *copier) block(n *ast.BlockStmt) string {
	text := c.spliced(n)
	if !c.Metered || !c.loopBodies[n] {
		return text
	}
	return "{\n" + c.file.Import(TestRuntime, "formulatest") + ".Spend();" + strings.TrimPrefix(text, "{")
}
