package emit

import (
	"fmt"
	"go/ast"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/front"
)

// addFusedCopy adds the reference for kernels with FMA: the algorithms and
// primitives with op.Fused true. Its lanewise functions panic, which tells the
// tests to compute that lane unfused, as the library does.
func (files Files) addFusedCopy(source *front.Source) error {
	for _, pkg := range source.Packages {
		dir := "internal/dev/fused"
		if pkg.PkgPath == front.Primitives {
			dir += "/op"
		} else if pkg != source.Root {
			continue
		}
		for _, file := range pkg.Syntax {
			positions := pkg.Fset.File(file.Pos())
			body, err := fusedBody(file, positions)
			if err != nil {
				return err
			}
			files[path.Join(dir, filepath.Base(positions.Name()))] = "package " + path.Base(dir) + body
		}
		files[dir+"/doc.go"] = fmt.Sprintf("// Package %s is a test-only copy of %s in which MulAdd is fused.\npackage %[1]s\n", path.Base(dir), pkg.PkgPath)
	}
	files["internal/dev/fused/doc.go"] += "\n// Lanewise is what a lanewise function panics with.\ntype Lanewise struct{}\n\n// A variable, so that linters do not take the code after a call for dead.\nvar leaveVectorCode = func() { panic(Lanewise{}) }\n"
	for name, text := range files {
		if strings.HasPrefix(name, "internal/dev/fused/") {
			if err := files.addFormatted(name, text); err != nil {
				return err
			}
		}
	}
	return nil
}

// fusedBody returns what follows the file's package clause in the copy.
func fusedBody(file *ast.File, positions *token.File) (string, error) {
	original, err := os.ReadFile(positions.Name())
	if err != nil {
		return "", err
	}
	var body strings.Builder
	copied := positions.Offset(file.Name.End())
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && front.IsLanewise(f) {
			inside := positions.Offset(f.Body.Lbrace) + 1
			body.Write(original[copied:inside])
			body.WriteString("\nleaveVectorCode();")
			copied = inside
		}
	}
	body.Write(original[copied:])
	return strings.NewReplacer(
		front.Primitives, module+"/internal/dev/fused/op",
		"const fused = false", "const fused = true",
	).Replace(body.String()), nil
}
