// Package front turns scalar Go, in the subsets of docs/algorithms.md and
// docs/formulas.md, into ir.
//
// It executes the typed syntax tree symbolically: calls are inlined, short loops
// unrolled, and branches become selects. The syntax tree keeps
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

// Import paths.
const (
	// Module is the library's.
	Module = "github.com/mthintrin/mthintrin"
	// Algorithms is the package that the tables' cells refer to.
	Algorithms = Module + "/impl"
	// Primitives is the package whose functions are lowered to instructions.
	Primitives = Algorithms + "/op"
	// Builtins is the package of Go's operations that are no single instruction.
	Builtins = Algorithms + "/builtin"
)

// ModePackages holds the import path of each isa.Mode.
var ModePackages = []string{Module + "/mth", Module + "/mth/relaxed", Module + "/mth/precise"}

// IsLibrary reports whether a package is one that formulas may use only through the tables.
// The stand-in for package math is not: it is plain Go over package precise.
func IsLibrary(pkg *types.Package) bool {
	return isOwn(pkg) || strings.HasPrefix(pkg.Path()+"/", Module+"/mth/") && pkg.Path() != Module+"/mth/math"
}

// isOwn reports whether a package is Algorithms or below it.
func isOwn(pkg *types.Package) bool { return strings.HasPrefix(pkg.Path()+"/", Algorithms+"/") }

// LanewiseDirective marks a function that vector code never enters. A lane
// that reaches a call to it is computed again, whole, in portable Go.
const LanewiseDirective = "//mth:lanewise"

// unfusedDirective marks an algorithm that is built without FMA at every level.
const unfusedDirective = "//mth:unfused"

// Source is a loaded package of algorithms or formulas, with the packages whose
// functions they may inline. It is safe for concurrent use.
type Source struct {
	Root      *packages.Package
	Packages  []*packages.Package
	functions map[*types.Func]function
	globals   map[*types.Var]global
	packages  map[*types.Package]*packages.Package
	builtins  *types.Package
}

type function struct {
	decl *ast.FuncDecl
	info *types.Info
}

type global struct {
	initial ast.Expr
	info    *types.Info
}

// Load type-checks the algorithms in the package that pattern names, as seen from dir.
func Load(dir, pattern string) (*Source, error) {
	roots, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax | packages.NeedModule}, pattern)
	if err != nil {
		return nil, err
	}
	if len(roots) != 1 {
		return nil, fmt.Errorf("%s matches %d packages, not one", pattern, len(roots))
	}
	s := newSource(roots[0])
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

func newSource(root *packages.Package) *Source {
	return &Source{Root: root, functions: map[*types.Func]function{}, globals: map[*types.Var]global{}, packages: map[*types.Package]*packages.Package{}}
}

// FormulaSource returns the source of the formulas in root. The loaded packages include that, Algorithms and Builtins.
func FormulaSource(root *packages.Package, loaded []*packages.Package) *Source {
	s := newSource(root)
	for pkg := range packages.Postorder(loaded) {
		if s.index(pkg); pkg.PkgPath == Builtins {
			s.builtins = pkg.Types
		}
	}
	return s
}

// Package returns the loaded package with this import path, or nil.
func (s *Source) Package(path string) *packages.Package {
	for _, pkg := range s.Packages {
		if pkg.PkgPath == path {
			return pkg
		}
	}
	return nil
}

// IsStandard reports whether a package comes with Go.
func (s *Source) IsStandard(pkg *types.Package) bool { return s.packages[pkg].Module == nil }

func (s *Source) index(pkg *packages.Package) {
	s.Packages, s.packages[pkg.Types] = append(s.Packages, pkg), pkg
	for _, file := range pkg.Syntax {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
				if declared, ok := pkg.TypesInfo.Defs[decl.Name].(*types.Func); ok {
					s.functions[declared] = function{decl, pkg.TypesInfo}
				}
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

// Declaration returns a function's source, or nil if that is not loaded.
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
