// Package digest fingerprints the source of formulas, so that their generated test can tell when they have been edited.
//
// Users' generated tests hold digests, so the method must never change.
package digest

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"slices"
	"strings"
)

// Directive marks a formula.
const Directive = "//mth:kernel"

// Of returns a digest of the declarations with these names, in the Go files of a directory. A method's name
// is Type.Method. The digest does not depend on comments, on layout, or on which file holds what.
func Of(dir fs.FS, names []string) (string, error) {
	paths, err := fs.Glob(dir, "*.go")
	if err != nil {
		return "", err
	}
	var texts []string
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") || strings.ContainsAny(path[:1], "._") {
			continue
		}
		source, err := fs.ReadFile(dir, path)
		if err != nil {
			return "", err
		}
		// A file with errors still gives the declarations that it has.
		file, _ := parser.ParseFile(token.NewFileSet(), path, source, parser.ParseComments|parser.SkipObjectResolution)
		for _, decl := range file.Decls {
			if slices.ContainsFunc(Declared(decl), func(name string) bool { return slices.Contains(names, name) }) {
				texts = append(texts, directives(decl)+tokens(source[decl.Pos()-file.FileStart:min(int(decl.End()-file.FileStart), len(source))]))
			}
		}
	}
	slices.Sort(texts)
	return fmt.Sprintf("%.12x", sha256.Sum256([]byte(strings.Join(texts, "\n")))), nil
}

// Declared returns the names that a declaration gives a meaning to.
func Declared(decl ast.Decl) (names []string) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		return []string{receiverPrefix(decl) + decl.Name.Name}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}

func receiverPrefix(decl *ast.FuncDecl) string {
	if decl.Recv == nil || len(decl.Recv.List) == 0 {
		return ""
	}
	for n := range ast.Preorder(decl.Recv.List[0].Type) {
		if name, ok := n.(*ast.Ident); ok {
			return name.Name + "."
		}
	}
	return ""
}

func directives(decl ast.Decl) (text string) {
	if function, ok := decl.(*ast.FuncDecl); ok && function.Doc != nil {
		for _, line := range function.Doc.List {
			if strings.HasPrefix(line.Text, Directive) {
				text += strings.Join(strings.Fields(line.Text), " ") + " "
			}
		}
	}
	return text
}

// tokens leaves out the semicolons and commas that come and go with line breaks.
func tokens(source []byte) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	var words []string
	for {
		_, kind, literal := s.Scan()
		closes := kind == token.RBRACE || kind == token.RPAREN || kind == token.EOF
		if last := len(words) - 1; closes && last >= 0 && (words[last] == ";" || words[last] == ",") {
			words = words[:last]
		}
		switch {
		case kind == token.EOF:
			return strings.Join(words, " ")
		case kind.IsLiteral():
			words = append(words, literal)
		default:
			words = append(words, kind.String())
		}
	}
}
