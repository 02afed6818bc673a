package formula

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// Uniform lists what a kernel reads of a variable.
type Uniform struct {
	paths []path
	// changed is set if the variable's type no longer has one of the paths.
	changed bool
}

// Reads describes a variable of type T. Each path leads from it to a number, in steps with spaces between:
//
//	Name@16   the field of that name, at that offset
//	*         what a pointer points to
//	[]24      an element of a slice, of that size
//	[5]24     an element of an array
//
// The last word is the reflect.Kind of what is read. The kernel is given the address that
// each path leads to when all its indexes are zero, and adds an offset of its own.
func Reads[T any](_ *T, paths ...string) Uniform {
	var u Uniform
	for _, text := range paths {
		p, ok := parsePath(reflect.TypeFor[T](), strings.Fields(text))
		u.paths, u.changed = append(u.paths, p), u.changed || !ok
	}
	return u
}

// anchor holds its own address. A kernel is given it for a path that leads nowhere,
// since any lane may read from a path's own address. It also serves where the path goes
// through a pointer that differs from lane to lane: the kernel's offset is then from here.
var anchor unsafe.Pointer

func init() { anchor = unsafe.Pointer(&anchor) }

type stepKind uint8

const (
	toField stepKind = iota
	toTarget
	toSliceElement
	toArrayElement
	toNumber
)

type step struct {
	kind stepKind
	// bytes is a field's offset, or the size of an element or of the number.
	bytes int
	// length is an array's.
	length int
}

func (s step) isIndirect() bool { return s.kind == toTarget || s.kind == toSliceElement }

type path []step

func parsePath(t reflect.Type, words []string) (p path, ok bool) {
	for _, word := range words[:len(words)-1] {
		var next step
		if next, t = stepInto(t, word); t == nil {
			return nil, false
		}
		p = append(p, next)
	}
	return append(p, step{kind: toNumber, bytes: int(t.Size())}), t.Kind().String() == words[len(words)-1]
}

// stepInto returns a nil type if t has no such step.
func stepInto(t reflect.Type, word string) (step, reflect.Type) {
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for i := range t.NumField() {
			if field := t.Field(i); word == fmt.Sprintf("%s@%d", field.Name, field.Offset) {
				return step{kind: toField, bytes: int(field.Offset)}, field.Type
			}
		}
	case kind == reflect.Pointer && word == "*":
		return step{kind: toTarget}, t.Elem()
	case kind == reflect.Slice && word == fmt.Sprintf("[]%d", t.Elem().Size()):
		return step{kind: toSliceElement, bytes: int(t.Elem().Size())}, t.Elem()
	case kind == reflect.Array && word == fmt.Sprintf("[%d]%d", t.Len(), t.Elem().Size()):
		return step{toArrayElement, int(t.Elem().Size()), t.Len()}, t.Elem()
	}
	return step{}, nil
}

// take returns the first of the places that a step leads to, and their number.
func (s step) take(from unsafe.Pointer) (first unsafe.Pointer, count int) {
	switch s.kind {
	case toField:
		return unsafe.Add(from, s.bytes), 1
	case toTarget:
		if first = *(*unsafe.Pointer)(from); first == nil {
			return nil, 0
		}
		return first, 1
	case toSliceElement:
		header := *(*[]struct{})(from)
		return unsafe.Pointer(unsafe.SliceData(header)), len(header)
	case toArrayElement:
		return from, s.length
	}
	return from, 1
}

// follow returns the address that the kernel is given.
func (p path) follow(at unsafe.Pointer) unsafe.Pointer {
	indexed := false
	for _, s := range p {
		if indexed && s.isIndirect() {
			return anchor
		}
		var count int
		if at, count = s.take(at); count == 0 {
			return anchor
		}
		indexed = indexed || s.kind == toSliceElement || s.kind == toArrayElement
	}
	return at
}

// overlaps reports whether the kernel could read any of some bytes.
func (u *Uniform) overlaps(variable, start unsafe.Pointer, bytes int) bool {
	for _, p := range u.paths {
		if !u.changed && p.overlaps(variable, start, bytes) {
			return true
		}
	}
	return false
}

func (p path) overlaps(at, start unsafe.Pointer, bytes int) bool {
	s, rest := p[0], p[1:]
	first, count := s.take(at)
	switch s.kind {
	case toNumber:
		return spanAt(at, s.bytes).overlaps(spanAt(start, bytes))
	case toField, toTarget:
		return count > 0 && rest.overlaps(first, start, bytes)
	}
	if !spanAt(first, count*s.bytes).overlaps(spanAt(start, bytes)) && !slices.ContainsFunc(rest, step.isIndirect) {
		return false
	}
	for i := range count {
		if rest.overlaps(unsafe.Add(first, i*s.bytes), start, bytes) {
			return true
		}
	}
	return false
}
