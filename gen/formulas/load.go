package formulas

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"

	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/gen/internal/twin"
)

// config loads the same files on every machine.
func config(dir string, mode packages.LoadMode) *packages.Config {
	return &packages.Config{Dir: dir, Mode: mode, Env: append(os.Environ(), "GOOS=linux", "GOARCH=amd64", "GOAMD64=v1", "CGO_ENABLED=0")}
}

// needed holds the packages that formulas are compiled against, and that generated code imports.
var needed = slices.Concat([]string{front.Algorithms, front.Builtins, twin.Runtime, twin.TestRuntime}, front.ModePackages)

// isLibraryPath reports whether a package holds the library's algorithms, which have directives of their own.
func isLibraryPath(path string) bool {
	return strings.HasPrefix(path+"/", front.Algorithms+"/") || strings.HasPrefix(path, front.Module+"/internal/")
}

// impure holds the standard packages, with those below them, that exist for their side effects. Their functions
// are loaded without bodies. That saves most of the time, and a refusal then names the call that the user wrote.
var impure = []string{"bufio", "crypto", "encoding/json", "flag", "fmt", "go", "internal", "io", "log", "net", "os", "reflect", "regexp", "runtime", "sync", "syscall", "testing", "text", "vendor"}

type loaded struct {
	roots  []*packages.Package
	byPath map[string]*packages.Package
	text   *sourceText
}

func load(dir string, folders []*folder) (*loaded, error) {
	standard, err := packages.Load(config(dir, packages.NeedFiles), "errors")
	if err != nil || len(standard[0].GoFiles) == 0 {
		return nil, errors.Join(errors.New("the source of Go's standard library is missing"), err)
	}
	text := &sourceText{standardDir: filepath.Dir(filepath.Dir(standard[0].GoFiles[0])), files: map[string][]byte{}}
	c, patterns := config(dir, packages.LoadAllSyntax|packages.NeedModule), slices.Clone(needed)
	c.ParseFile = text.parse
	for _, f := range folders {
		patterns = append(patterns, f.importPath)
	}
	roots, err := packages.Load(c, patterns...)
	if err != nil {
		return nil, err
	}
	l := &loaded{roots: roots, byPath: map[string]*packages.Package{}, text: text}
	for _, pkg := range roots {
		l.byPath[pkg.PkgPath] = pkg
	}
	var problems []error
	for _, path := range patterns {
		problems = append(problems, checkLoaded(path, l.byPath[path]))
	}
	return l, errors.Join(problems...)
}

// checkLoaded lets type errors pass. The package may call the very functions that are yet to be generated.
func checkLoaded(path string, pkg *packages.Package) error {
	var problems []error
	if pkg == nil || len(pkg.Syntax) == 0 {
		problems = append(problems, fmt.Errorf("%s cannot be loaded; run mthgen on a package, in a module that has done go get -tool %s/cmd/mthgen", path, front.Module))
	}
	if pkg != nil {
		for _, problem := range pkg.Errors {
			if problem.Kind == packages.ParseError || len(pkg.Syntax) == 0 {
				problems = append(problems, problem)
			}
		}
	}
	return errors.Join(problems...)
}

// sourceText keeps the files that were parsed, for the twins to copy from.
type sourceText struct {
	standardDir string
	mutex       sync.Mutex
	files       map[string][]byte
}

func (s *sourceText) of(file *token.File) []byte { return s.files[file.Name()] }

func (s *sourceText) parse(positions *token.FileSet, path string, text []byte) (*ast.File, error) {
	// The parser gets the end of a comment wrong if that holds a carriage return.
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte(" "))
	mode := parser.ParseComments | parser.SkipObjectResolution
	// Generated files may be stale, or be torn by a merge. Nothing that is generated anew may depend on them.
	if isGenerated(path, text) {
		mode = parser.PackageClauseOnly
	}
	file, err := parser.ParseFile(positions, path, text, mode)
	if err != nil {
		return file, err
	}
	if s.isImpure(path) {
		for _, decl := range file.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok {
				function.Body = nil
			}
		}
		return file, nil
	}
	blanked := withoutComments(text, file)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.files[path] = blanked
	return file, nil
}

func (s *sourceText) isImpure(path string) bool {
	below, isStandard := strings.CutPrefix(filepath.ToSlash(path), filepath.ToSlash(s.standardDir)+"/")
	return isStandard && slices.ContainsFunc(impure, func(pkg string) bool { return strings.HasPrefix(below, pkg+"/") })
}

// withoutComments keeps every other byte in its place.
func withoutComments(text []byte, file *ast.File) []byte {
	blanked := slices.Clone(text)
	for _, group := range file.Comments {
		for _, comment := range group.List {
			for i := comment.Pos() - file.FileStart; i < comment.End()-file.FileStart; i++ {
				if blanked[i] != '\n' {
					blanked[i] = ' '
				}
			}
		}
	}
	return blanked
}
