package emit

import (
	"embed"
	"errors"
	"fmt"
	"go/doc/comment"
	"slices"
	"strings"
	"text/template"

	"golang.org/x/tools/imports"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

const module = "github.com/mthintrin/mthintrin"

//go:embed templates/*.tmpl
var templateFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"title": title, "doc": docComment, "opName": opName, "opKind": opKind, "opArguments": opArguments,
	"elem": func(e isa.Elem) string {
		return [...]string{"Float32", "Float64", "Complex64", "Complex128", "Half"}[e]
	},
	"module": func() string { return module },
}).ParseFS(templateFiles, "templates/*.tmpl"))

// modePackage is one of the three packages that differ only in their mode.
type modePackage struct {
	goPackage
	Mode      isa.Mode
	Family    tables.Family
	Functions []function
	// HasSums is set if the project has the tables behind Sum and Dot.
	HasSums bool
}

// catalogue is the real or the complex functions, and their packages.
type catalogue struct {
	Family    tables.Family
	Functions []function
	Modes     []modePackage
}

// addGo adds the tables for dispatch, the public packages, and the lists that
// tests and tools walk.
func (files Files) addGo(p *build.Project) error {
	problems := []error{files.addFlatGo(p)}
	add := func(path, template string, data any) {
		var text strings.Builder
		problems = append(problems, templates.ExecuteTemplate(&text, template+".tmpl", data), files.addFormatted(path, text.String()))
	}
	functionsOf := func(family tables.Family) (functions []function) {
		for _, f := range p.Functions {
			if f.Family == family {
				functions = append(functions, function{f, p})
			}
		}
		return functions
	}
	modeDirs := []goPackage{"mth", "mth/relaxed", "mth/precise"}
	for mode, dir := range modeDirs {
		for arch := range directLevels {
			add(dir.Dir()+"/scalar_"+arch+".go", "scalar", scalarFileOf(p, dir, isa.Mode(mode), arch))
		}
		if functionsOf(tables.Columns) != nil {
			add(dir.Dir()+"/columns.go", "columns", columnPackage{dir})
		}
	}
	for family, file := range map[tables.Family]string{tables.Real: "functions.go", tables.Complex: "complex.go"} {
		list := catalogue{Family: family, Functions: functionsOf(family)}
		for mode, dir := range modeDirs {
			list.Modes = append(list.Modes, modePackage{dir, isa.Mode(mode), family, list.Functions, functionsOf(tables.Sums) != nil})
			add(dir.Dir()+"/"+file, "mode", list.Modes[mode])
		}
		add("mth/vec/"+file, "vec", list)
		add("internal/dev/catalogue/calls_"+string(family)+".go", "calls", list)
	}
	add("dispatch/bind/operations.go", "operations", bindingOf(p.Ops))
	add("internal/dev/reference/algorithms.go", "reference", algorithms(p))
	for _, f := range families() {
		for _, arch := range append([]string{"generic"}, architectures...) {
			add(f.Assembly().Dir()+"/ops_"+arch+".go", "ops", struct {
				family
				Arch string
				Ops  []*build.Op
			}{f, arch, p.Ops})
		}
	}
	return errors.Join(problems...)
}

func (files Files) addFormatted(path, text string) error {
	formatted, err := imports.Process(path, []byte(text), nil)
	if err != nil {
		return fmt.Errorf("generated %w", err)
	}
	files[path] = string(formatted)
	return nil
}

// algorithms returns one kernel of each algorithm of a fixed signature.
func algorithms(p *build.Project) []*build.Kernel {
	kernels := slices.DeleteFunc(slices.Clone(p.Kernels), func(k *build.Kernel) bool { return k.Op.Signature.Free() })
	byAlgorithm := func(a, b *build.Kernel) int { return strings.Compare(a.Algorithm, b.Algorithm) }
	return slices.CompactFunc(slices.SortedStableFunc(slices.Values(kernels), byAlgorithm), func(a, b *build.Kernel) bool { return byAlgorithm(a, b) == 0 })
}

func title(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

// docComment joins the parts into a wrapped comment.
func docComment(parts ...string) string {
	printer := comment.Printer{TextPrefix: "// ", TextWidth: 77}
	return strings.TrimSuffix(string(printer.Text(new(comment.Parser).Parse(strings.Join(parts, "")))), "\n")
}

// opName returns the name of a function's variable in its package of kernels.
func opName(f *tables.Function, elem isa.Elem) string {
	switch {
	case elem == isa.Half:
		return f.GoName
	case elem.IsComplex():
		return fmt.Sprint(title(f.Name), "C", elem.Bits())
	case f.Family != tables.Real:
		return fmt.Sprint(f.GoName, "F", elem.Bits())
	}
	return fmt.Sprint(title(f.Name), "F", elem.Bits())
}

// opKind and opArguments return the two parts of the type in package abi.
func opKind(op *build.Op) string {
	if len(op.Results) == 2 {
		return "Pair"
	}
	return [...]string{1: "Unary", "Binary", "Ternary"}[len(op.Arguments)]
}

func opArguments(op *build.Op) string {
	return "[" + strings.Join(slices.Concat(op.Arguments, op.Results), ", ") + "]"
}
