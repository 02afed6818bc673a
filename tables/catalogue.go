// Package tables reads the MTHINTRIN tables, the source of truth for which
// kernel serves which call. It is not public API. docs/tables.md has the format.
package tables

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"

	"github.com/mthintrin/mthintrin/internal/isa"
)

//go:embed *.tbl
var files embed.FS

// Builtin returns the functions of some families from the project's own tables.
func Builtin(families ...Family) ([]*Function, error) {
	functions, err := Load(files)
	return slices.DeleteFunc(functions, func(f *Function) bool { return !slices.Contains(families, f.Family) }), err
}

// Load reads and resolves every .tbl file in the root of dir.
func Load(dir fs.FS) ([]*Function, error) {
	all, err := Read(dir)
	if err != nil {
		return nil, err
	}
	return all.Resolve()
}

// Read parses every .tbl file in the root of dir.
func Read(dir fs.FS) (File, error) {
	names, err := fs.Glob(dir, "*.tbl")
	if err != nil {
		return File{}, err
	}
	var all File
	for _, name := range names {
		f, err := dir.Open(name)
		if err != nil {
			return File{}, err
		}
		file, err := Parse(name, f)
		f.Close()
		if err != nil {
			return File{}, err
		}
		all.Functions = append(all.Functions, file.Functions...)
		all.Rows = append(all.Rows, file.Rows...)
	}
	return all, nil
}

// Position is a place in a table.
type Position struct {
	File string
	Line int
}

// String returns "file:line".
func (p Position) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Errorf returns an error that starts with the position.
func (p Position) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", p, fmt.Errorf(format, args...))
}

// Row is one MTHINTRIN line.
type Row struct {
	Position
	Function string
	Type     isa.Type
	Level    isa.Level
	AnyLevel bool // the row serves every level that has no row of its own
	Cells    [isa.NumModes]Cell
}

// Cell names a kernel: an algorithm in impl, built for a level.
type Cell struct {
	Algorithm string
	Level     isa.Level
}

// String returns the cell as tables spell it.
func (c Cell) String() string { return c.Algorithm + "_" + c.Level.String() }
