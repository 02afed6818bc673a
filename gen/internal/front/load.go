// Package front turns scalar Go, in the subset of docs/algorithms.md, into ir.
//
// It executes the typed syntax tree symbolically: calls are inlined, loops with
// constant bounds unrolled, and branches become selects. The syntax tree keeps
// what SSA form loses and this needs: structured control flow, exact constants,
// and the conversions that stop Go from fusing.
package front

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/packages"
)

// Primitives is the import path of the package whose functions are lowered to
// instructions.
const Primitives = "github.com/mthintrin/mthintrin/impl/op"

// LanewiseDirective marks a function that vector code never enters. A lane
// that reaches a call to it is computed again, whole, in portable Go.
const LanewiseDirective = "//mth:lanewise"

// unfusedDirective marks an algorithm that is built without FMA at every level.
const unfusedDirective = "//mth:unfused"

// Source is a loaded package of algorithms, with the packages it imports from
// outside the standard library. It is safe for concurrent use.
type Source struct {
	Root      *packages.Package
	Packages  []*packages.Package
	functions map[*types.Func]function
	globals   map[*types.Var]global
}

type function struct {
	decl *ast.FuncDecl
	info *types.Info
}

type global struct {
	initial ast.Expr
	info    *types.Info
}

// Load type-checks the package that pattern names, as seen from dir.
func Load(dir, pattern string) (*Source, error) {
	roots, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax | packages.NeedModule}, pattern)
	if err != nil {
		return nil, err
	}
	if len(roots) != 1 {
		return nil, fmt.Errorf("%s matches %d packages, not one", pattern, len(roots))
	}
	s := &Source{Root: roots[0], functions: map[*types.Func]function{}, globals: map[*types.Var]global{}}
	var problems []error
	for pkg := range packages.Postorder(roots) {
		for _, problem := range pkg.Errors {
			problems = append(problems, problem)
		}
		if pkg.Module != nil && len(problems) == 0 {
			s.index(pkg)
			problems = append(problems, bareProducts(pkg)...)
		}
	}
	return s, errors.Join(problems...)
}

func (s *Source) index(pkg *packages.Package) {
	s.Packages = append(s.Packages, pkg)
	for _, file := range pkg.Syntax {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
				s.functions[pkg.TypesInfo.Defs[decl.Name].(*types.Func)] = function{decl, pkg.TypesInfo}
			}
		}
	}
	for _, init := range pkg.TypesInfo.InitOrder {
		if len(init.Lhs) == 1 {
			s.globals[init.Lhs[0]] = global{init.Rhs, pkg.TypesInfo}
		}
	}
}

// Algorithm returns the exported function of this name, or nil.
func (s *Source) Algorithm(name string) *types.Func {
	f, _ := s.Root.Types.Scope().Lookup(name).(*types.Func)
	if f == nil || !f.Exported() {
		return nil
	}
	return f
}

// Declaration returns a function's source, or nil if it is the standard library's.
func (s *Source) Declaration(f *types.Func) (*ast.FuncDecl, *types.Info) {
	return s.functions[f].decl, s.functions[f].info
}

// InitialValue returns that of a package-level variable, or nil.
func (s *Source) InitialValue(v *types.Var) (ast.Expr, *types.Info) {
	return s.globals[v].initial, s.globals[v].info
}

// Position returns "file:line:column".
func (s *Source) Position(pos token.Pos) string { return s.Root.Fset.Position(pos).String() }

// IsLanewise reports whether the declaration carries LanewiseDirective.
func IsLanewise(decl *ast.FuncDecl) bool { return carries(decl, LanewiseDirective) }

// Unfused reports whether an algorithm carries //mth:unfused, so that its
// kernels give the bits of portable Go at every level.
func (s *Source) Unfused(f *types.Func) bool { return carries(s.functions[f].decl, unfusedDirective) }

func carries(decl *ast.FuncDecl, directive string) bool {
	if decl == nil || decl.Doc == nil {
		return false
	}
	for _, line := range decl.Doc.List {
		if strings.TrimSpace(line.Text) == directive {
			return true
		}
	}
	return false
}
