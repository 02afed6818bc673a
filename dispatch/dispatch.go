// Package dispatch tells which instruction set and which kernels serve the
// calls of the mth packages.
//
// The choice is made once, at init, from the features of the CPU and its
// operating system. The MTH_I_* environment variables change it; docs/dispatch.md
// lists them.
package dispatch

import (
	"io"
	"iter"

	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// Level is an instruction set that kernels are built for. Only its name is
// stable from release to release, not its number.
type Level uint8

// String returns the level's name in the tables, such as "avx2".
func (l Level) String() string { return isa.Level(l).String() }

// Active returns the level in use.
func Active() Level { return Level(bind.Level()) }

// Supported lists the levels that this CPU and build can run, the best one last.
func Supported() []Level {
	var levels []Level
	for _, level := range bind.Host().Levels() {
		levels = append(levels, Level(level))
	}
	return levels
}

// Mode is an accuracy mode.
type Mode uint8

// The modes.
const (
	Fast    = Mode(isa.Fast)    // less than 1 ULP
	Relaxed = Mode(isa.Relaxed) // at most 3.5 ULP
	Precise = Mode(isa.Precise) // correctly rounded
)

// String returns "fast", "relaxed" or "precise".
func (m Mode) String() string { return isa.Mode(m).String() }

// Binding says which kernel serves a function, type and mode. Its names are
// those of the tables.
type Binding struct {
	Function string // such as "cos"
	Type     string // such as "dv4m": four float64, masked
	Mode     Mode
	Kernel   string // such as "CosFast64_avx2"; not stable from release to release
}

// Bindings yields the binding of every function, type and mode of the active
// level, overrides included.
func Bindings() iter.Seq[Binding] {
	return func(yield func(Binding) bool) {
		for b := range bind.Bindings() {
			if !yield(Binding{b.Function, b.Type.String(), Mode(b.Mode), b.Kernel}) {
				return
			}
		}
	}
}

// WriteStats prints the call counts that MTH_I_STATS asks for, and nothing if
// that variable is not set. Scalar calls that inline to one instruction are not
// counted.
func WriteStats(w io.Writer) error { return bind.WriteStats(w) }
