package formulas

import (
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/types"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/gen/internal/twin"
	"github.com/mthintrin/mthintrin/internal/digest"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// namePrefix starts every unexported name that mthgen declares.
const namePrefix = "mthgen"

var architectures = []string{"amd64", "arm64"}

// chooseNames names the formulas' own declarations, and returns what is left for the twins.
func (p *project) chooseNames() *twin.Names {
	names := twin.NewNames(slices.Collect(maps.Keys(p.declared)))
	for _, f := range p.formulas {
		for _, form := range f.forms() {
			names.Fresh(twin.DeclaredName(f.Func) + form)
		}
	}
	for _, f := range p.formulas {
		endings := []string{"", "Run", "Sum"}
		for _, in := range f.instances {
			for _, parameter := range front.TypeParameters(f.Func) {
				in.ending += "_" + in.arguments[parameter].String()
			}
			endings = append(endings, in.ending+"Kernels")
			for level := range isa.NumLevels {
				endings = append(endings, in.endingAt(level))
			}
		}
		f.stem = names.Family(namePrefix+twin.Capitalised(twin.ReceiverName(f.Func)+twin.Capitalised(f.Name())), endings)
	}
	return names
}

// files returns the text of each file, by its name.
func (p *project) files(names *twin.Names) (map[string]string, error) {
	const withKernels, withoutKernels = "//go:build !purego\n\n", "//go:build purego || !(amd64 || arm64)\n\n"
	// Copied code may be newer than the language version of the user's module.
	const language = "//go:build go1.26\n\n"
	calls, err := p.callsFile(names)
	test, testErr := p.testFile(names)
	if err = errors.Join(err, testErr); err != nil {
		return nil, err
	}
	files := map[string]string{".go": language + calls, "_test.go": language + test, "_other.go": withoutKernels + p.kernelsFile(names, "")}
	for _, arch := range architectures {
		files["_"+arch+".go"], files["_"+arch+".s"] = withKernels+p.kernelsFile(names, arch), withKernels+p.assembly(arch)
	}
	named := map[string]string{}
	for ending, text := range files {
		if text = header + text; strings.HasSuffix(ending, ".go") {
			formatted, err := format.Source([]byte(text))
			if err != nil {
				return nil, fmt.Errorf("%s: mthgen has a bug, and wrote no valid Go: %w", p.dir, err)
			}
			text = string(formatted)
		}
		named[fileStem+ending] = text
	}
	return named, p.checkTypes(named[fileStem+".go"], named[fileStem+"_test.go"], named[fileStem+"_amd64.go"])
}

func (p *project) newTwins(file *twin.File, prefix string, metered bool) *twin.Writer {
	var functions []*types.Func
	for _, f := range p.formulas {
		functions = append(functions, f.Func)
	}
	return twin.NewWriter(twin.Config{Source: p.source, Text: p.text.of, InMode: p.library.inMode, Prefix: prefix, Metered: metered}, file, functions)
}

func (p *project) callsFile(names *twin.Names) (string, error) {
	file := twin.NewFile(p.source.Root.Types, names)
	twins := p.newTwins(file, namePrefix, false)
	text := "// This fails to compile with a version of the library that is too old.\nconst _ = " + file.Import(twin.Runtime, "formula") + ".Version1\n"
	for _, f := range p.formulas {
		text += writeCalls(f, file, twins)
	}
	declarations, err := twins.Declarations()
	return file.Text(text + "\n" + declarations), err
}

// kernelsFile declares the kernels of an architecture. For "" it has empty lists.
func (p *project) kernelsFile(names *twin.Names, arch string) string {
	file := twin.NewFile(p.source.Root.Types, names)
	runtime := file.Import(twin.Runtime, "formula")
	var text strings.Builder
	for _, f := range p.formulas {
		for _, in := range f.instances {
			var entries, declarations string
			for _, k := range in.kernels {
				if k.levels[0].Arch() == arch {
					levels := strings.Trim(fmt.Sprint(k.levels), "[]")
					entries += fmt.Sprintf("\n{Levels: %q, Lanes: %d, Block: %d, Run: %s},", levels, k.Lanes, k.Block, k.symbol())
					declarations += fmt.Sprintf("\n//go:noescape\nfunc %s(job *%s.Job)\n", k.symbol(), runtime)
				}
			}
			if entries != "" {
				entries += "\n"
			}
			fmt.Fprintf(&text, "\nvar %sKernels = []%s.Kernel{%s}\n%s", f.stem+in.ending, runtime, entries, declarations)
		}
	}
	return file.Text(text.String())
}

// testFile has twins of its own, whose loops end the trial of an input on which they would go on for ever.
func (p *project) testFile(names *twin.Names) (string, error) {
	sources, err := p.sourcesOfFormulas()
	if err != nil {
		return "", err
	}
	sum, err := digest.Of(os.DirFS(p.dir), sources)
	if err != nil {
		return "", err
	}
	file := twin.NewFile(p.source.Root.Types, names)
	twins := p.newTwins(file, namePrefix+"Test", true)
	runtime, testing := file.Import(twin.TestRuntime, "formulatest"), file.Import("testing", "testing")
	t := names.Fresh("t")
	for i, name := range sources {
		sources[i] = strconv.Quote(name)
	}
	text := fmt.Sprintf("func %s(%s *%s.T) {\n%s.CheckSource(%[2]s, %[5]q, %[6]s)\n", names.Fresh("TestMthKernels"), t, testing, runtime, sum, list(sources))
	for _, f := range p.formulas {
		entry := twins.Entry(f.Func, f.mode)
		for _, in := range f.instances {
			text += fmt.Sprintf("%[1]s.Check(%[2]s, %[1]s.Formula{%[3]s})\n", runtime, t, testFields(f, in, file, entry))
		}
	}
	declarations, err := twins.Declarations()
	return file.Text(text + "}\n\n" + declarations), err
}

func testFields(f *formula, in *instance, file *twin.File, entry string) string {
	var names []string
	for _, parameter := range front.TypeParameters(f.Func) {
		names = append(names, in.arguments[parameter].String())
	}
	arguments := strings.TrimSuffix("["+list(names)+"]", "[]")
	text := fmt.Sprintf("\nName: %q,\nScalar: %s%s,\n", twin.DeclaredName(f.Func)+arguments, entry, arguments)
	for _, form := range f.forms() {
		call := f.Name() + form + arguments
		if receiver := f.Signature().Recv(); receiver != nil {
			call = fmt.Sprintf("(%s).%s%s", file.Type(front.Substitute(receiver.Type(), in.arguments)), f.Name(), form)
		}
		text += fmt.Sprintf("%s: %s,\n", form, call)
	}
	if f.Signature().Recv() != nil {
		text += "IsMethod: true,\n"
	}
	return text
}

// sourcesOfFormulas returns the names of the package's functions, types and constants that the formulas use.
func (p *project) sourcesOfFormulas() (sources []string, err error) {
	root := p.source.Root
	declarations := map[string]ast.Decl{}
	for _, file := range root.Syntax {
		for _, decl := range file.Decls {
			for _, name := range digest.Declared(decl) {
				declarations[name] = decl
			}
		}
	}
	var visit func(name string)
	visit = func(name string) {
		decl := declarations[name]
		if decl == nil || slices.Contains(sources, name) {
			return
		}
		sources = append(sources, name)
		if position := root.Fset.PositionFor(decl.Pos(), false); p.constrained[position.Filename] && err == nil {
			err = fmt.Errorf("%s: a formula uses %s, which differs from build to build; move it to a file with no build constraint, or make it a variable", position, name)
		}
		for n := range ast.Preorder(decl) {
			identifier, _ := n.(*ast.Ident)
			switch object := root.TypesInfo.Uses[identifier].(type) {
			case *types.Func:
				if object.Pkg() == root.Types && !isAbstract(object) {
					visit(twin.DeclaredName(object))
				}
			case *types.Const, *types.TypeName:
				if object.Parent() == root.Types.Scope() {
					visit(object.Name())
				}
			}
		}
	}
	for _, f := range p.formulas {
		visit(twin.DeclaredName(f.Func))
	}
	slices.Sort(sources)
	return sources, err
}

func isAbstract(function *types.Func) bool {
	receiver := function.Signature().Recv()
	return receiver != nil && types.IsInterface(receiver.Type())
}

// checkTypes makes sure that mthgen never leaves a package that does not build for its sake.
func (p *project) checkTypes(texts ...string) error {
	root := p.source.Root
	files := slices.Clone(root.Syntax)
	for _, text := range texts {
		file, err := parser.ParseFile(root.Fset, "", text, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	var first error
	checker := types.Config{Importer: importer{p.source}, Sizes: front.Sizes, Error: func(err error) {
		problem := err.(types.Error)
		for i, file := range files[len(root.Syntax):] {
			if first == nil && file.FileStart <= problem.Pos && problem.Pos <= file.FileEnd {
				line := strings.Split(texts[i], "\n")[root.Fset.Position(problem.Pos).Line-1]
				first = fmt.Errorf("%s: mthgen cannot write Go for these formulas: %s, in\n\t%s", p.dir, problem.Msg, strings.TrimSpace(line))
			}
		}
	}}
	_, _ = checker.Check(root.PkgPath, root.Fset, files, nil) // which returns the first error of any file
	return first
}

type importer struct{ source *front.Source }

// Import implements types.Importer.
func (i importer) Import(path string) (*types.Package, error) {
	if pkg := i.source.Package(path); pkg != nil {
		return pkg.Types, nil
	}
	return nil, fmt.Errorf("%s is not loaded", path)
}
