package front

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// Refusal says why some code cannot become a kernel.
type Refusal struct {
	Problem string
	// Chain leads from the function being compiled to the code in question.
	Chain []Link
}

// Link is a place in a function: a call, or the code that is refused.
type Link struct {
	Function *types.Func
	Position token.Position
}

// Error starts with the last position in the first function's package, which is
// the code that the reader can change, and then gives the whole chain.
func (r *Refusal) Error() string {
	nearest := r.Chain[0]
	for _, link := range r.Chain {
		if link.Function.Pkg() == nearest.Function.Pkg() {
			nearest = link
		}
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s: %s", nearest.Position, r.Chain[0].Function.Name(), r.Problem)
	for i, link := range r.Chain[1:] {
		fmt.Fprintf(&text, "\n\t%s: %s calls %s", r.Chain[i].Position, r.name(r.Chain[i]), r.name(link))
	}
	if last := r.Chain[len(r.Chain)-1]; len(r.Chain) > 1 {
		fmt.Fprintf(&text, "\n\t%s: here, in %s", last.Position, r.name(last))
	}
	return text.String()
}

func (r *Refusal) name(link Link) string {
	if pkg := link.Function.Pkg(); pkg != r.Chain[0].Function.Pkg() {
		return pkg.Name() + "." + link.Function.Name()
	}
	return link.Function.Name()
}

// fail refuses the code being run. By custom the message ends with what to write instead.
func (f *frame) fail(format string, args ...any) {
	r := &Refusal{Problem: fmt.Sprintf(format, args...)}
	for frame := f; frame != nil; frame = frame.caller {
		if frame.body != nil || r.Chain == nil && frame.caller == nil {
			r.Chain = append(r.Chain, Link{frame.function, f.source.Root.Fset.Position(frame.at.Pos())})
		}
	}
	slices.Reverse(r.Chain)
	panic(r)
}

// unsupported explains why values of a type cannot be held in lanes.
func unsupported(t types.Type) string {
	name := types.TypeString(t, (*types.Package).Name)
	switch t.Underlying().(type) {
	case *types.Map:
		return "the map type " + name + " cannot be compiled; index an array or a slice instead"
	case *types.Interface:
		return "the interface type " + name + " cannot be compiled; use a concrete type, and a bool in place of an error"
	case *types.Chan:
		return "the channel type " + name + " cannot be compiled; send and receive outside the formula"
	case *types.Signature:
		return "a function value that is chosen at run time cannot be compiled; call the function by its name, in a switch if need be"
	}
	return "type " + name + " cannot be compiled; use numbers, bools, and structs, arrays or slices of them"
}
