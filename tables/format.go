package tables

import (
	"fmt"
	"strings"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// FormatRows spells those of the rows that are f's, with a blank line before each level's.
func (f *Function) FormatRows(rows []*Row) string {
	var text strings.Builder
	previous := ""
	for _, row := range rows {
		if !f.Owns(row) {
			continue
		}
		level := row.Level.String()
		if row.AnyLevel {
			level = "any"
		}
		if level != previous {
			text.WriteString("\n")
			previous = level
		}
		fmt.Fprintf(&text, "MTHINTRIN(%s, %-6s %s, %s, %s, %s, %s)\n", row.Function, row.Type.String()+",", level,
			row.Cells[isa.Fast], row.Cells[isa.Relaxed], row.Cells[isa.Precise], isa.DispatchError)
	}
	return text.String()
}
