package formulas

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/mthintrin/mthintrin/internal/digest"
)

// folder is what a look at all files of a package's directory shows, whatever their build constraints.
type folder struct {
	dir, importPath string
	hasFormulas     bool
	// generated holds the paths of the files that mthgen wrote.
	generated []string
	// declared holds the position of each top-level name in the user's files. A method's is Type.Method.
	declared map[string]token.Position
	// constrained is set for the paths of the files that some builds leave out.
	constrained map[string]bool
}

func findFolders(dir string, patterns []string) (folders []*folder, err error) {
	// Without cgo, ./... would pass in silence over a package that needs it.
	c := config(dir, packages.NeedName|packages.NeedFiles)
	c.Env = append(c.Env, "CGO_ENABLED=1")
	matched, err := packages.Load(c, patterns...)
	if err != nil {
		return nil, err
	}
	if len(matched) == 0 {
		return nil, fmt.Errorf("no package matches %s", strings.Join(patterns, " "))
	}
	for _, pkg := range matched {
		files := slices.Concat(pkg.GoFiles, pkg.IgnoredFiles)
		if len(files) == 0 {
			return nil, fmt.Errorf("%s is no package with Go files: %v", pkg.ID, pkg.Errors)
		}
		f := &folder{dir: filepath.Dir(files[0]), importPath: pkg.PkgPath, declared: map[string]token.Position{}, constrained: map[string]bool{}}
		folders, err = append(folders, f), errors.Join(err, f.scan(pkg.Name))
	}
	return folders, err
}

func (f *folder) scan(packageName string) error {
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return err
	}
	var problems, cgoProblems []error
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(f.dir, entry.Name())
		isGo := strings.HasSuffix(name, ".go") && !strings.ContainsAny(name[:1], "._")
		if entry.IsDir() || !isGo && !strings.HasPrefix(name, fileStem) {
			continue
		}
		text, err := os.ReadFile(path)
		switch {
		case err != nil:
			return err
		case isGenerated(path, text):
			f.generated = append(f.generated, path)
		case isGo:
			positions := token.NewFileSet()
			// Syntax errors are reported when the package is loaded, if the file is part of it.
			file, _ := parser.ParseFile(positions, path, text, parser.ParseComments|parser.SkipObjectResolution)
			f.constrained[path] = isConstrained(path, file)
			problems = append(problems, f.checkDirectives(path, file, positions))
			if file.Name.Name == packageName {
				f.addDeclarations(file, positions)
				cgoProblems = append(cgoProblems, checkNoCgo(file, positions))
			}
		}
	}
	if f.hasFormulas {
		problems = append(problems, cgoProblems...)
	}
	return errors.Join(problems...)
}

func (f *folder) addDeclarations(file *ast.File, positions *token.FileSet) {
	for _, decl := range file.Decls {
		for _, name := range digest.Declared(decl) {
			f.declared[name] = positions.Position(decl.Pos())
		}
	}
}

func checkNoCgo(file *ast.File, positions *token.FileSet) error {
	for _, imported := range file.Imports {
		if imported.Path.Value == `"C"` {
			return fmt.Errorf("%s: Go allows no assembly in a package that uses cgo; move the formulas to a package of their own", positions.Position(imported.Pos()))
		}
	}
	return nil
}

// isConstrained ignores a constraint that asks only for a release of Go.
func isConstrained(path string, file *ast.File) bool {
	for _, group := range file.Comments {
		for _, line := range group.List {
			if line.Pos() < file.Package && constraint.IsGoBuild(line.Text) && !releaseOnly.MatchString(line.Text) {
				return true
			}
		}
	}
	nowhere := build.Context{GOOS: "none", GOARCH: "none", ReleaseTags: build.Default.ReleaseTags}
	matches, err := nowhere.MatchFile(filepath.Split(path))
	return err == nil && !matches
}

var (
	releaseOnly = regexp.MustCompile(`^//go:build go1\.\d+\s*$`)
	// nearDirective matches what its author surely meant as the directive.
	nearDirective = regexp.MustCompile(`(?i)^(//mth:[a-z]+|/[/*]\s*mth:\s*kernel)(\s|\*|$)`)
)

func isDirective(line *ast.Comment) bool { return strings.Fields(line.Text)[0] == digest.Directive }

// checkDirectives refuses those that would otherwise be ignored in silence.
func (f *folder) checkDirectives(path string, file *ast.File, positions *token.FileSet) error {
	aboveFunction := map[*ast.CommentGroup]bool{}
	for _, decl := range file.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok {
			aboveFunction[function.Doc] = true
		}
	}
	var problems []error
	for _, group := range file.Comments {
		for _, line := range group.List {
			problem := ""
			switch {
			case !nearDirective.MatchString(line.Text) || isLibraryPath(f.importPath):
			case !isDirective(line):
				problem = "this is no directive; write " + digest.Directive + ", with no space in it"
			case !aboveFunction[group]:
				problem = digest.Directive + " must stand directly above a function or a method, with no blank line between"
			case strings.HasSuffix(path, "_test.go") || f.constrained[path]:
				problem = "a formula must be in a file that every build includes; move it to one that is no test and has no build constraint"
			default:
				f.hasFormulas = true
			}
			if problem != "" {
				problems = append(problems, fmt.Errorf("%s: %s", positions.Position(line.Pos()), problem))
			}
		}
	}
	return errors.Join(problems...)
}
