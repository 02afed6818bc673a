package progress_test

import (
	"fmt"
	"strings"

	"github.com/mthintrin/mthintrin/internal/measure"
	"github.com/mthintrin/mthintrin/internal/progress"
)

// What is not a terminal gets no bar.
func ExampleShow() {
	var log strings.Builder
	var watcher measure.Watcher
	erase := progress.Show(&log, "cos", 1000, &watcher)
	watcher.Report(1000, nil)
	erase()
	fmt.Printf("%q\n", log.String())
	// Output: ""
}
