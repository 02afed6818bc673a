package front

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// partKinds gives the type of a complex type's parts. A complex value is
// executed as a struct of the two.
var partKinds = map[types.BasicKind]types.BasicKind{types.Complex64: types.Float32, types.Complex128: types.Float64}

// Sizes are those of amd64 and arm64, the architectures that have kernels.
var Sizes = types.SizesFor("gc", "amd64")

func isFloat(kind types.BasicKind) bool  { return types.Typ[kind].Info()&types.IsFloat != 0 }
func isSigned(kind types.BasicKind) bool { return types.Typ[kind].Info()&types.IsUnsigned == 0 }

// isNarrow reports whether kind is int, and held in 32 bits.
func (e *execution) isNarrow(kind types.BasicKind) bool { return kind == types.Int && e.intWidth == 32 }

func (e *execution) widthOf(kind types.BasicKind) ir.Width {
	if kind == types.Int {
		return e.intWidth
	}
	return ir.Width(8 * Sizes.Sizeof(types.Typ[kind]))
}

// basicKind returns that of a number or a bool, and otherwise Invalid.
func basicKind(t types.Type) types.BasicKind {
	basic, ok := types.Default(t).Underlying().(*types.Basic)
	if !ok || basic.Info()&(types.IsBoolean|types.IsNumeric) == 0 || basic.Kind() == types.Uintptr {
		return types.Invalid
	}
	return basic.Kind()
}

// kindOf returns the scalar type that t stands for in this frame.
func (f *frame) kindOf(t types.Type) types.BasicKind {
	kind := basicKind(f.concrete(t))
	if kind == types.Invalid {
		f.fail("%s", unsupported(t))
	}
	return kind
}

// typeOf returns the type of an expression in this frame.
func (f *frame) typeOf(e ast.Expr) types.Type {
	t := f.info.TypeOf(e)
	if t == nil || t == types.Typ[types.Invalid] {
		f.fail("%s has no valid type; mend the errors that go vet reports", types.ExprString(e))
	}
	return f.concrete(t)
}

func (f *frame) concrete(t types.Type) types.Type { return Substitute(t, f.typeArguments) }

// Substitute replaces the type parameters in the types that the subset can look into.
func Substitute(t types.Type, arguments map[*types.TypeParam]types.Type) types.Type {
	if len(arguments) == 0 {
		return t
	}
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		if argument, ok := arguments[t]; ok {
			return argument
		}
	case *types.Pointer:
		return types.NewPointer(Substitute(t.Elem(), arguments))
	case *types.Slice:
		return types.NewSlice(Substitute(t.Elem(), arguments))
	case *types.Array:
		return types.NewArray(Substitute(t.Elem(), arguments), t.Len())
	case *types.Struct:
		var fields []*types.Var
		for field := range t.Fields() {
			fields = append(fields, types.NewField(field.Pos(), field.Pkg(), field.Name(), Substitute(field.Type(), arguments), field.Embedded()))
		}
		return types.NewStruct(fields, nil)
	case *types.Named:
		var replaced []types.Type
		for argument := range t.TypeArgs().Types() {
			replaced = append(replaced, Substitute(argument, arguments))
		}
		if replaced == nil {
			break
		}
		if instance, err := types.Instantiate(nil, t.Origin(), replaced, false); err == nil {
			return instance
		}
	}
	return t
}

// TypeParameters returns those of a function, or of its receiver.
func TypeParameters(function *types.Func) []*types.TypeParam {
	signature := function.Signature()
	return slices.AppendSeq(slices.Collect(signature.RecvTypeParams().TypeParams()), signature.TypeParams().TypeParams())
}

// ReceiverArguments returns the type arguments of the receiver of a selected method.
func ReceiverArguments(method *types.Func) *types.TypeList {
	receiver := method.Signature().Recv().Type()
	if pointer, ok := receiver.(*types.Pointer); ok {
		receiver = pointer.Elem()
	}
	if named, ok := types.Unalias(receiver).(*types.Named); ok {
		return named.TypeArgs()
	}
	return nil
}

// Instantiation returns the type parameters of a callee, or of its receiver, and
// the arguments that a call gives them.
func Instantiation(info *types.Info, call *ast.CallExpr, signature *types.Signature) (*types.TypeParamList, *types.TypeList) {
	switch name := Uninstantiated(info, call.Fun).(type) {
	case *ast.Ident:
		return signature.TypeParams(), info.Instances[name].TypeArgs
	case *ast.SelectorExpr:
		if signature.Recv() != nil {
			return signature.RecvTypeParams(), ReceiverArguments(info.Uses[name.Sel].(*types.Func))
		}
		return signature.TypeParams(), info.Instances[name.Sel].TypeArgs
	}
	return nil, nil
}

// Uninstantiated returns the f of f[T], or else the expression itself.
func Uninstantiated(info *types.Info, e ast.Expr) ast.Expr {
	switch indexed := ast.Unparen(e).(type) {
	case *ast.IndexListExpr:
		return indexed.X
	case *ast.IndexExpr:
		if info.Types[indexed.Index].IsType() {
			return indexed.X
		}
	}
	return ast.Unparen(e)
}
