package emit

import (
	"embed"
	"errors"
	"fmt"
	"go/doc/comment"
	"path"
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
	"title": title, "doc": docComment, "opName": opName, "opKind": opKind, "opArguments": opArguments, "rows": rowIndexes,
	"module": func() string { return module },
}).ParseFS(templateFiles, "templates/*.tmpl"))

// modePackage is one of the three packages that differ only in their mode.
type modePackage struct {
	Dir       string
	Mode      isa.Mode
	Functions []function
}

// Name returns the name of the package.
func (m modePackage) Name() string { return path.Base(m.Dir) }

// addGo adds the tables for dispatch, the public packages, and the lists that
// tests and tools walk.
func (files Files) addGo(p *build.Project) error {
	var problems []error
	add := func(path, template string, data any) {
		var text strings.Builder
		problems = append(problems, templates.ExecuteTemplate(&text, template+".tmpl", data), files.addFormatted(path, text.String()))
	}
	var functions []function
	for _, f := range p.Functions {
		functions = append(functions, function{f, p})
	}
	var modes []modePackage
	for mode, dir := range []string{"mth", "mth/relaxed", "mth/precise"} {
		modes = append(modes, modePackage{dir, isa.Mode(mode), functions})
		add(dir+"/functions.go", "mode", modes[mode])
	}
	add("mth/vec/functions.go", "vec", functions)
	add("internal/registry/functions.go", "registry", struct {
		Functions []function
		Modes     []modePackage
	}{functions, modes})
	add("internal/bind/operations.go", "operations", p.Ops)
	add("internal/reference/algorithms.go", "reference", algorithms(p))
	for _, arch := range append([]string{"generic"}, architectures...) {
		add("internal/kernels/kernels_"+arch+".go", "kernels", struct {
			Arch string
			Ops  []*build.Op
		}{arch, p.Ops})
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

// algorithms returns one kernel of each algorithm.
func algorithms(p *build.Project) []*build.Kernel {
	byAlgorithm := func(a, b *build.Kernel) int { return strings.Compare(a.Algorithm, b.Algorithm) }
	return slices.CompactFunc(slices.SortedStableFunc(slices.Values(p.Kernels), byAlgorithm), func(a, b *build.Kernel) bool { return byAlgorithm(a, b) == 0 })
}

func title(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

// docComment joins the parts into a wrapped comment.
func docComment(parts ...string) string {
	printer := comment.Printer{TextPrefix: "// ", TextWidth: 77}
	return strings.TrimSuffix(string(printer.Text(new(comment.Parser).Parse(strings.Join(parts, "")))), "\n")
}

func opName(f *tables.Function, bits int) string { return fmt.Sprint(title(f.Name), "F", bits) }

// opKind and opArguments return the two parts of the type in package call.
func opKind(op *build.Op) string {
	if op.Signature.ExponentBits() > 0 {
		return "Binary"
	}
	return title(string(op.Signature))
}

func opArguments(op *build.Op) string {
	if opKind(op) == "Binary" {
		return "[" + strings.Join(op.Signature.Arguments(op.Elem), ", ") + "]"
	}
	return "[" + op.Elem.String() + "]"
}

// rowIndexes returns, for each level, a literal of its rows' kernel indexes.
func rowIndexes(op *build.Op) (levels []string) {
	for _, rows := range op.Rows[op.Elem] {
		var shapes []string
		for _, row := range rows {
			if row != nil {
				shapes = append(shapes, fmt.Sprintf("{%d, %d, %d}", op.Index(row.Cells[0]), op.Index(row.Cells[1]), op.Index(row.Cells[2])))
			}
		}
		levels = append(levels, "{"+strings.Join(shapes, ", ")+"}")
	}
	return levels
}
