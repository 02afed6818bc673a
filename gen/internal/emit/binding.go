package emit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/build"
)

// binding is the tables as package bind holds them. Every program links it
// whole, so what repeats is written once: algorithms' names, and patterns of rows.
type binding struct {
	Operations []boundOperation
	Patterns   []string
}

// boundOperation holds the fields of a bind.operation as Go text.
type boundOperation struct {
	*build.Op
	Algorithms, Kernels, Rows string
}

func bindingOf(ops []*build.Op) (b binding) {
	for _, op := range ops {
		var algorithms, kernels, rows []string
		for _, k := range op.Kernels {
			kernels = append(kernels, fmt.Sprintf(`\x%02x\x%02x`, intern(&algorithms, k.Algorithm), int(k.Level)))
		}
		for _, pattern := range rowIndexes(op) {
			rows = append(rows, fmt.Sprint(intern(&b.Patterns, pattern)))
		}
		b.Operations = append(b.Operations, boundOperation{op, strings.Join(algorithms, " "), strings.Join(kernels, ""), strings.Join(rows, ", ")})
	}
	return b
}

// intern returns the index of text in the list, to which it adds a new one.
func intern(list *[]string, text string) int {
	if !slices.Contains(*list, text) {
		*list = append(*list, text)
	}
	return slices.Index(*list, text)
}

// rowIndexes returns, for each level, a literal of its rows' kernel indexes.
func rowIndexes(op *build.Op) (levels []string) {
	for _, rows := range op.Rows[op.Elem] {
		var shapes []string
		for shape, row := range rows {
			if row != nil {
				shapes = append(shapes, fmt.Sprintf("%d: {%d, %d, %d}", shape, op.Index(row.Cells[0]), op.Index(row.Cells[1]), op.Index(row.Cells[2])))
			}
		}
		levels = append(levels, "{"+strings.Join(shapes, ", ")+"}")
	}
	return levels
}
