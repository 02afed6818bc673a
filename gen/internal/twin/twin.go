// Package twin writes the scalar twin of a formula: Go that gives its kernel's bits.
//
// A twin is a copy of the formula's text, and of all that it calls, with two changes.
// The functions of package math become those of the formula's mode, and each product
// is rounded, so that Go cannot fuse it with a sum. Since the copies live in the user's
// package, methods become functions, and what another package hides is declared again.
package twin

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Import paths of the packages that generated code calls.
const (
	Runtime     = front.Module + "/mth/formula"
	TestRuntime = Runtime + "/formulatest"
)

func isOurs(path string) bool { return strings.HasPrefix(path, front.Module+"/") }

// Config says how to write twins.
type Config struct {
	Source *front.Source
	// Text returns the content of a source file, with blanks in place of its comments.
	Text func(*token.File) []byte
	// InMode reports whether a function of package math stands for its namesake in the mode packages.
	InMode func(*types.Func) bool
	// Prefix starts the name of every declaration.
	Prefix string
	// Metered makes every loop call formulatest.Spend.
	Metered bool
}

// Writer collects the twins of one file.
type Writer struct {
	Config
	file *File
	// copied holds the functions that have a copy, and opened the hidden fields that those use.
	copied map[*types.Func]bool
	opened map[*types.Var]bool

	names        map[declared]string
	pending      []func() string
	declarations []string
	problem      error
}

// declared is an object that is declared again. A function is, for each mode that calls it.
type declared struct {
	object types.Object
	mode   isa.Mode
}

// NewWriter prepares the twins of some formulas. It must come before any other use of the file.
func NewWriter(config Config, file *File, formulas []*types.Func) *Writer {
	w := &Writer{Config: config, file: file, copied: map[*types.Func]bool{}, opened: map[*types.Var]bool{}, names: map[declared]string{}}
	for _, formula := range formulas {
		w.include(formula)
	}
	return w
}

// Entry returns the name of a formula's twin. That has the formula's type parameters,
// parameters and results, with the receiver as the first parameter and a slice for variadic ones.
func (w *Writer) Entry(formula *types.Func, mode isa.Mode) string {
	name, parameters, results := w.function(formula, mode), Parameters(formula), slices.Collect(formula.Signature().Results().Variables())
	seesMirror := slices.ContainsFunc(slices.Concat(parameters, results), func(v *types.Var) bool { return w.differs(v.Type()) })
	if !seesMirror && !formula.Signature().Variadic() {
		return name
	}
	var declaredAs, arguments, resultTypes, resultNames, returned []string
	for i, parameter := range parameters {
		declaredAs = append(declaredAs, fmt.Sprintf("%sIn%d %s", w.Prefix, i, w.file.Type(parameter.Type())))
		arguments = append(arguments, fmt.Sprintf("%s[%s](%sIn%d)", w.runtime("As"), w.typ(parameter.Type()), w.Prefix, i))
	}
	for i, result := range results {
		resultTypes, resultNames = append(resultTypes, w.file.Type(result.Type())), append(resultNames, fmt.Sprintf("%sOut%d", w.Prefix, i))
		returned = append(returned, fmt.Sprintf("%s[%s](%s)", w.runtime("As"), resultTypes[i], resultNames[i]))
	}
	if formula.Signature().Variadic() {
		arguments[len(arguments)-1] += "..."
	}
	body := name + TypeArguments(formula) + "(" + list(arguments) + ")"
	if len(results) > 0 {
		body = list(resultNames) + " := " + body + "\nreturn " + list(returned)
	}
	entry := w.file.names.Fresh(name + "Entry")
	w.declarations = append(w.declarations, fmt.Sprintf("func %s%s(%s) (%s) {\n%s\n}",
		entry, w.file.TypeParameters(formula), list(declaredAs), list(resultTypes), body))
	return entry
}

// Address spells a pointer to a package variable, with its own type if that is visible.
func (w *Writer) Address(v *types.Var) string {
	if w.Source.Visible(v) {
		return "&" + w.file.Object(v)
	}
	return "&" + w.variable(v)
}

// MirrorCheck spells the test that a pointer's target, of type t, is laid out as the twins think. It is "" if they need none.
func (w *Writer) MirrorCheck(pointer string, t types.Type) string {
	if !w.differs(t) {
		return ""
	}
	return fmt.Sprintf("%s[%s](%s)", w.runtime("Alike"), w.typ(t), pointer)
}

// Declarations returns all that the names handed out so far need.
func (w *Writer) Declarations() (string, error) {
	for i := 0; i < len(w.pending); i++ {
		w.declarations = append(w.declarations, w.pending[i]())
	}
	w.pending = nil
	return strings.Join(w.declarations, "\n\n") + "\n", w.problem
}

// declare returns the name of an object's copy. The text is asked for later, since it may lead back to the object.
func (w *Writer) declare(key declared, stem string, text func(name string) string) string {
	if w.names[key] == "" {
		if pkg := key.object.Pkg(); pkg != w.file.root {
			stem = Capitalised(pkg.Name()) + stem
		}
		name := w.file.names.Fresh(w.Prefix + stem)
		w.names[key], w.pending = name, append(w.pending, func() string { return text(name) })
	}
	return w.names[key]
}

func (w *Writer) runtime(name string) string { return w.file.Import(Runtime, "formula") + "." + name }

func (w *Writer) fail(at ast.Node, format string, args ...any) {
	if w.problem == nil {
		w.problem = fmt.Errorf("%s: %s", w.Source.Position(at.Pos()), fmt.Sprintf(format, args...))
	}
}

func list(items []string) string { return strings.Join(items, ", ") }

// Capitalised returns a name with its first letter in upper case.
func Capitalised(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}

// Parameters returns those of a function, after its receiver if it has one.
func Parameters(function *types.Func) []*types.Var {
	signature := function.Signature()
	parameters := slices.Collect(signature.Params().Variables())
	if signature.Recv() != nil {
		return slices.Insert(parameters, 0, signature.Recv())
	}
	return parameters
}

// ReceiverName returns the name of a method's type, or "" for a function.
func ReceiverName(function *types.Func) string {
	receiver := function.Signature().Recv()
	if receiver == nil {
		return ""
	}
	t := types.Unalias(receiver.Type())
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	return t.(*types.Named).Obj().Name()
}

// DeclaredName returns that of a function, or Type.Method.
func DeclaredName(function *types.Func) string {
	return strings.TrimPrefix(ReceiverName(function)+"."+function.Name(), ".")
}

// TypeParameters spells those of a function or of its receiver, in brackets, or is "".
func (f *File) TypeParameters(function *types.Func) string {
	var parameters []string
	for _, parameter := range front.TypeParameters(function) {
		parameters = append(parameters, parameter.Obj().Name()+" "+f.Type(parameter.Constraint()))
	}
	return bracketed(parameters)
}

// TypeArguments spells the type parameters of a function as arguments.
func TypeArguments(function *types.Func) string {
	var names []string
	for _, parameter := range front.TypeParameters(function) {
		names = append(names, parameter.Obj().Name())
	}
	return bracketed(names)
}

func bracketed(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "[" + list(items) + "]"
}
