package display

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/mthintrin/mthintrin/accuracy/measure"
)

// UnknownTotal is the total of a stream.
const UnknownTotal = -1

// Progress makes the watcher draw a bar on out, if that is a terminal, and returns
// the function that erases it.
func Progress(out io.Writer, label string, total int64, w *measure.Watcher) (erase func()) {
	if f, ok := out.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		return func() {}
	}
	bar := progressbar.NewOptions64(total, progressbar.OptionSetWriter(out), progressbar.OptionSetDescription(label),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetSpinnerChangeInterval(0))
	// A bar that cannot be drawn, or that special values overfill, is no reason to stop.
	w.Progress = func(inputs int) { _ = bar.Add(inputs) }
	return func() { _ = bar.Clear() }
}
