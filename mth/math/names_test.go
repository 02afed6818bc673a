package math_test

import (
	"go/constant"
	"go/token"
	"go/types"
	"testing"

	"golang.org/x/tools/go/packages"
)

const importPath = "github.com/mthintrin/mthintrin/mth/math"

// TestNamesAreThoseOfGo fails when a release of Go adds a name to its package.
func TestNamesAreThoseOfGo(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "math", importPath)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the packages do not load:", err)
	}
	scopes := map[string]*types.Scope{}
	for _, p := range loaded {
		scopes[p.PkgPath] = p.Types.Scope()
	}
	theirs, ours := scopes["math"], scopes[importPath]
	for _, name := range theirs.Names() {
		if want, got := theirs.Lookup(name), ours.Lookup(name); token.IsExported(name) && !sameObject(got, want) {
			t.Errorf("Go has %v, and we have %v", want, got)
		}
	}
	for _, name := range ours.Names() {
		if token.IsExported(name) && theirs.Lookup(name) == nil {
			t.Errorf("Go has no %s, so a program that uses it cannot go back", name)
		}
	}
}

func sameObject(got, want types.Object) bool {
	if got == nil || !types.Identical(got.Type(), want.Type()) {
		return false
	}
	switch want := want.(type) {
	case *types.Const:
		got, isConstant := got.(*types.Const)
		return isConstant && constant.Compare(got.Val(), token.EQL, want.Val())
	case *types.Func:
		_, isFunction := got.(*types.Func)
		return isFunction
	}
	return false
}
