package tables

import "github.com/mthintrin/mthintrin/internal/isa"

// Resolve files each row under its function and returns the functions. It
// fails unless each has exactly one row for every type of every level, whose
// kernels that level can run.
func (file File) Resolve() ([]*Function, error) {
	type operation struct {
		name string
		elem isa.Elem
	}
	declared := map[operation]*Function{}
	for _, f := range file.Functions {
		for _, elem := range f.Elems() {
			if first := declared[operation{f.Name, elem}]; first != nil {
				return nil, f.Errorf("%s is already declared at %s", f.Name, first.Position)
			}
			declared[operation{f.Name, elem}] = f
		}
	}
	rows := map[rowKey]*Row{}
	for _, row := range file.Rows {
		key := rowKey{row.Function, row.Type, row.Level, row.AnyLevel}
		switch {
		case declared[operation{row.Function, row.Type.Elem}] == nil:
			return nil, row.Errorf("unknown function %s: no MTHFUNC declares it for type %s", row.Function, row.Type)
		case rows[key] != nil:
			return nil, row.Errorf("duplicate of the row at %s", rows[key].Position)
		case !row.AnyLevel && !row.Level.Has(row.Type.Shape):
			return nil, row.Errorf("level %s has no type %s", row.Level, row.Type)
		}
		rows[key] = row
	}
	for _, f := range file.Functions {
		if err := f.takeRows(rows); err != nil {
			return nil, err
		}
	}
	return file.Functions, nil
}

type rowKey struct {
	function string
	typ      isa.Type
	level    isa.Level
	anyLevel bool
}

func (f *Function) takeRows(rows map[rowKey]*Row) error {
	for level := range isa.NumLevels {
		for _, typ := range f.Types(level) {
			row := rows[rowKey{f.Name, typ, level, false}]
			if row == nil {
				row = rows[rowKey{f.Name, typ, 0, true}]
			}
			if row == nil {
				return f.Errorf("%s has no row for type %s at level %s", f.Name, typ, level)
			}
			for _, cell := range row.Cells {
				if !level.Runs(cell.Level) {
					return row.Errorf("kernel %s is above level %s", cell, level)
				}
			}
			f.Rows[typ.Elem][level][typ.Shape] = row
		}
	}
	return nil
}
