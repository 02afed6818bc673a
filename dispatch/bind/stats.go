package bind

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// The bits of MTH_I_STATS.
const (
	statsByFunction = 1 << iota
	statsByType
	statsByKernel
)

var calls [len(operations)][isa.NumShapes][isa.NumModes]atomic.Uint64

// WriteStats prints the counts that MTH_I_STATS asks for.
func WriteStats(w io.Writer) error {
	if active.stats == 0 {
		return nil
	}
	var report strings.Builder
	section := func(bit uint64, title string, key func(Binding) string) {
		if active.stats&bit == 0 {
			return
		}
		fmt.Fprintf(&report, "mthintrin: calls by %s, at level %s\n", title, active.level)
		totals := countBy(key)
		for _, name := range slices.Sorted(maps.Keys(totals)) {
			fmt.Fprintf(&report, "  %-32s %d\n", name, totals[name])
		}
	}
	section(statsByFunction, "function", func(b Binding) string { return b.Function })
	section(statsByType, "type", func(b Binding) string { return b.Type.String() })
	section(statsByKernel, "kernel", func(b Binding) string { return b.Kernel })
	_, err := io.WriteString(w, report.String())
	return err
}

func countBy(key func(Binding) string) map[string]uint64 {
	totals := map[string]uint64{}
	for op := range abi.OpID(len(operations)) {
		for shape := range isa.NumShapes {
			for mode := range isa.NumModes {
				if n := calls[op][shape][mode].Load(); n > 0 {
					totals[key(Bound.binding(op, shape, mode))] += n
				}
			}
		}
	}
	return totals
}
