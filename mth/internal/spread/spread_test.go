package spread_test

import (
	"slices"
	"testing"

	"github.com/mthintrin/mthintrin/mth/internal/spread"
)

// The rules for panics and Goexit are tested through mth.Parallel.

func TestRunNests(t *testing.T) {
	for range 200 {
		var runs [5][7]int
		spread.Run(len(runs), 3, func(i int) {
			spread.Run(len(runs[i]), 2, func(j int) { runs[i][j]++ })
		})
		if slices.ContainsFunc(runs[:], func(row [7]int) bool { return row != [7]int{1, 1, 1, 1, 1, 1, 1} }) {
			t.Fatalf("the tasks ran %v times", runs)
		}
	}
}
