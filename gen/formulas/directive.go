package formulas

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/twin"
	"github.com/mthintrin/mthintrin/internal/digest"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// formula is a function with the directive above it.
type formula struct {
	*types.Func
	position string
	mode     isa.Mode
	sum      bool
	// uniforms holds the receiver and the parameters that are the same for all elements.
	uniforms []*types.Var
	// columns holds the results, and then the other parameters.
	columns   []column
	instances []*instance
	// variables holds the uniforms, and then the package variables that any instance reads.
	variables []*types.Var
	// stem is what the names of its unexported declarations start with.
	stem string
}

// String returns where the formula is, and its name, as errors start.
func (f *formula) String() string { return f.position + ": " + twin.DeclaredName(f.Func) }

func (f *formula) results() int { return f.Signature().Results().Len() }

// forms returns the endings of the names of the generated calls.
func (f *formula) forms() []string {
	if f.sum {
		return []string{"To", "Where", "Sum"}
	}
	return []string{"To", "Where"}
}

// findFormulas lists them in the order of their names, which does not change when they move.
func (p *project) findFormulas() error {
	var problems []error
	for _, file := range p.source.Root.Syntax {
		for _, decl := range file.Decls {
			function, ok := decl.(*ast.FuncDecl)
			if !ok || function.Doc == nil || !slices.ContainsFunc(function.Doc.List, isDirective) {
				continue
			}
			f, err := p.newFormula(function)
			if err != nil {
				problems = append(problems, fmt.Errorf("%s: %s: %w", p.source.Position(function.Name.Pos()), function.Name.Name, err))
				continue
			}
			p.formulas = append(p.formulas, f)
		}
	}
	slices.SortFunc(p.formulas, func(a, b *formula) int { return strings.Compare(twin.DeclaredName(a.Func), twin.DeclaredName(b.Func)) })
	return errors.Join(problems...)
}

func (p *project) newFormula(decl *ast.FuncDecl) (*formula, error) {
	function, _ := p.source.Root.TypesInfo.Defs[decl.Name].(*types.Func)
	if decl.Body == nil || function == nil || slices.Contains([]string{"_", "init"}, function.Name()) {
		return nil, errors.New("a formula needs a body, and a name by which it can be called")
	}
	for _, problem := range p.source.Root.TypeErrors {
		if decl.Pos() <= problem.Pos && problem.Pos < decl.Body.Pos() {
			return nil, errors.New(problem.Msg)
		}
	}
	f := &formula{Func: function, position: p.source.Position(decl.Name.Pos())}
	if err := f.readOptions(decl.Doc); err != nil {
		return nil, err
	}
	if err := f.findInstances(); err != nil {
		return nil, err
	}
	if err := f.findColumns(); err != nil {
		return nil, err
	}
	return f, p.checkNamesAreFree(f)
}

func (f *formula) readOptions(doc *ast.CommentGroup) error {
	var options, uniformNames, modes []string
	for _, line := range doc.List {
		if isDirective(line) {
			text, _, _ := strings.Cut(strings.TrimPrefix(line.Text, digest.Directive), "//")
			options = append(options, strings.Fields(strings.ReplaceAll(text, ", ", ","))...)
		}
	}
	for _, option := range options {
		switch key, value, _ := strings.Cut(option, "="); {
		case option == "sum":
			f.sum = true
		case key == "uniform" && value != "":
			uniformNames = append(uniformNames, strings.Split(value, ",")...)
		case key == "mode":
			modes = append(modes, value)
		default:
			return fmt.Errorf("%q is no option; they are uniform=NAME,NAME, mode=MODE and sum", option)
		}
	}
	if len(modes) > 0 {
		var known bool
		if f.mode, known = isa.ParseMode(modes[0]); !known || len(modes) > 1 {
			return fmt.Errorf("the mode must be one of fast, relaxed and precise, and is %q", strings.Join(modes, " and "))
		}
	}
	return f.findUniforms(uniformNames)
}

func (f *formula) findUniforms(names []string) error {
	parameters := twin.Parameters(f.Func)
	for _, name := range names {
		if !slices.ContainsFunc(parameters, func(v *types.Var) bool { return v.Name() == name && name != "" }) {
			return fmt.Errorf("uniform= names %q, which is no parameter", name)
		}
	}
	for _, parameter := range parameters {
		if parameter == f.Signature().Recv() || slices.Contains(names, parameter.Name()) {
			f.uniforms = append(f.uniforms, parameter)
		}
	}
	f.variables = slices.Clone(f.uniforms)
	return nil
}

func (p *project) checkNamesAreFree(f *formula) error {
	for _, form := range f.forms() {
		name := twin.DeclaredName(f.Func) + form
		position, taken := p.declared[name]
		if receiver := f.Signature().Recv(); receiver != nil && !taken {
			if field, path, _ := types.LookupFieldOrMethod(receiver.Type(), true, f.Pkg(), f.Name()+form); len(path) == 1 && field != nil {
				position, taken = p.source.Root.Fset.Position(field.Pos()), true
			}
		}
		if taken {
			return fmt.Errorf("mthgen would write %s, which is declared at %s; rename one of them", name, position)
		}
	}
	return nil
}

// checkPredeclared makes sure that the names which all generated code needs have Go's own meaning.
func (p *project) checkPredeclared() error {
	var problems []error
	for _, name := range []string{"bool", "byte", "false", "float32", "float64", "int", "nil", "string", "true"} {
		if position, taken := p.declared[name]; taken {
			problems = append(problems, fmt.Errorf("%s: generated code needs Go's own %s, which this declaration hides; rename it", position, name))
		}
	}
	return errors.Join(problems...)
}
