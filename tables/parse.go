package tables

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/scanner"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// MaxFileSize is the size in bytes of the largest table that Parse accepts.
const MaxFileSize = 4 << 20

// File is the content of one or more tables, in the order written.
type File struct {
	Functions []*Function
	Rows      []*Row
}

// Parse reads a table in UTF-8. Layout is free: line ends count only for error
// positions.
func Parse(name string, r io.Reader) (File, error) {
	text, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", name, err)
	}
	if len(text) > MaxFileSize {
		return File{}, fmt.Errorf("%s: a table may have at most %d bytes", name, MaxFileSize)
	}
	p := newParser(name, text)
	var file File
	for p.next(); p.token != scanner.EOF && p.err == nil; p.next() {
		at := p.position()
		switch macro := p.text(); macro {
		case "MTHINTRIN":
			file.Rows = append(file.Rows, p.row(at))
		case "MTHFUNC":
			file.Functions = append(file.Functions, p.function(at))
		default:
			p.fail(at, "found %s where MTHINTRIN or MTHFUNC should start", p.found())
		}
	}
	if p.err != nil {
		return File{}, p.err
	}
	// A table that was emptied by accident would take its function out of the library in silence.
	if len(file.Functions)+len(file.Rows) == 0 {
		return File{}, Position{name, 1}.Errorf("the table has no MTHFUNC and no MTHINTRIN")
	}
	return file, nil
}

// parser keeps the first error and lets the rest of the entry parse as blanks.
type parser struct {
	scanner scanner.Scanner
	name    string
	token   rune
	err     error
}

func newParser(name string, text []byte) *parser {
	p := &parser{name: name}
	p.scanner.Init(bytes.NewReader(text))
	p.scanner.Mode = scanner.ScanIdents | scanner.ScanStrings | scanner.ScanComments | scanner.SkipComments
	p.scanner.Whitespace |= 1<<'\f' | 1<<'\v'
	p.scanner.Error = func(_ *scanner.Scanner, problem string) { p.fail(p.position(), "%s", problem) }
	return p
}

func (p *parser) next()        { p.token = p.scanner.Scan() }
func (p *parser) text() string { return p.scanner.TokenText() }

func (p *parser) position() Position {
	if p.scanner.IsValid() {
		return Position{p.name, p.scanner.Line}
	}
	return Position{p.name, p.scanner.Pos().Line}
}

func (p *parser) found() string {
	if p.token == scanner.EOF {
		return "the end of the file"
	}
	return fmt.Sprintf("%+.40q", p.text())
}

func (p *parser) fail(at Position, format string, args ...any) {
	if p.err == nil {
		p.err = at.Errorf(format, args...)
	}
}

func (p *parser) expect(token rune, what string) string {
	if p.next(); p.token != token {
		p.fail(p.position(), "found %s where %s should be", p.found(), what)
	}
	return p.text()
}

// field reads a separator and the name behind it.
func (p *parser) field(separator rune, what string) string {
	p.expect(separator, fmt.Sprintf("%q and %s", separator, what))
	return p.expect(scanner.Ident, what)
}

func (p *parser) row(at Position) *Row {
	row := &Row{Position: at, Function: p.field('(', "the function")}
	var known bool
	if row.Type, known = isa.ParseType(p.field(',', "the type")); !known {
		p.fail(at, "unknown type %s", p.found())
	}
	if level := p.field(',', "the level"); level == "any" {
		row.AnyLevel = true
	} else if row.Level, known = isa.ParseLevel(level); !known {
		p.fail(at, "unknown level %s", p.found())
	}
	for mode := range isa.NumModes {
		cell := p.field(',', "the "+mode.String()+" kernel")
		cut := strings.LastIndexByte(cell, '_')
		level, known := isa.ParseLevel(cell[cut+1:])
		if cut <= 0 || !known {
			p.fail(at, "kernel %s is not of the form Algorithm_level", p.found())
			return row
		}
		row.Cells[mode] = Cell{cell[:cut], level}
	}
	if p.field(',', isa.DispatchError) != isa.DispatchError {
		p.fail(at, "the last column is %s, and must be %s", p.found(), isa.DispatchError)
	}
	p.expect(')', "')'")
	return row
}

func (p *parser) function(at Position) *Function {
	f := &Function{Position: at, Name: p.field('(', "the function"), Family: Real}
	f.GoName = p.field(',', "the Go name")
	f.Signature = oneOf(p, "the signature", Unary, Binary, Ternary, Pair, Power32, Power64, ToReal, Own, Mixed, Tile, PairTile, Fold, Total)
	f.Accuracy = p.accuracy()
	p.expect(',', "',' and the forms")
	for p.token != scanner.EOF && p.err == nil {
		name := p.expect(scanner.Ident, "a form")
		if form, known := formNames[name]; known {
			f.Forms |= form
		} else if !slices.Contains(Families(), Family(name)) {
			p.fail(at, "unknown form %s", p.found())
		} else if f.Family != Real {
			p.fail(at, "%s is already of the family %s", f.Name, f.Family)
		} else {
			f.Family = Family(name)
		}
		if p.next(); p.token == ',' {
			break
		} else if p.token != '|' {
			p.fail(at, "found %s where '|' or ',' should be", p.found())
		}
	}
	if f.Family == Complex && !slices.Contains([]Signature{Unary, Binary, Power32, Power64, ToReal}, f.Signature) ||
		f.Family != Complex && f.Signature == ToReal || f.Family == Real && f.Signature.Free() {
		p.fail(at, "the family %s has no signature %s", f.Family, f.Signature)
	}
	var err error
	if f.Doc, err = strconv.Unquote(p.expect(scanner.String, "the quoted doc line")); err != nil {
		p.fail(at, "the doc line is not a valid string")
	}
	p.expect(')', "')'")
	return f
}

func (p *parser) accuracy() Accuracy {
	accuracy := Accuracy(p.field(',', "the accuracy"))
	if _, fixed := accuracy.fixedULP(); !fixed && accuracy != ByMode && accuracy != Exact {
		p.fail(p.position(), "the accuracy is %s, and must be %s, %s or a bound such as ulp4", p.found(), ByMode, Exact)
	}
	return accuracy
}

func oneOf[T ~string](p *parser, what string, choices ...T) T {
	choice := T(p.field(',', what))
	if !slices.Contains(choices, choice) {
		p.fail(p.position(), "%s is %s, and must be one of %v", what, p.found(), choices)
	}
	return choice
}
