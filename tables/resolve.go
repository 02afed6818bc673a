package tables

import "github.com/mthintrin/mthintrin/internal/isa"

// Resolve files each row under its function and returns the functions. It
// fails unless each has exactly one row for every type of every level, whose
// kernels that level can run.
func (file File) Resolve() ([]*Function, error) {
	byName := map[string]*Function{}
	for _, f := range file.Functions {
		if first := byName[f.Name]; first != nil {
			return nil, f.Errorf("%s is already declared at %s", f.Name, first.Position)
		}
		byName[f.Name] = f
	}
	rows := map[rowKey]*Row{}
	for _, row := range file.Rows {
		key := rowKey{row.Function, row.Type, row.Level, row.AnyLevel}
		switch {
		case byName[row.Function] == nil:
			return nil, row.Errorf("unknown function %s: no MTHFUNC declares it", row.Function)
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
		for _, typ := range TypesOf(level) {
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

// TypesOf lists the types that a function needs rows for at a level.
func TypesOf(level isa.Level) []isa.Type {
	var types []isa.Type
	for elem := range isa.NumElems {
		for shape := isa.Scalar; level.Has(shape); shape++ {
			types = append(types, isa.Type{Elem: elem, Shape: shape})
		}
	}
	return types
}
