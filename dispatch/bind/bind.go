// Package bind chooses, once at init, the kernel that serves each call.
package bind

import (
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// operation is the generated form of a function's rows for one element type.
type operation struct {
	function string
	elem     isa.Elem
	// algorithms holds their names, with spaces between.
	algorithms string
	// kernels holds two bytes for each: the index of its algorithm, and its level. A string takes less room in a program than a slice.
	kernels string
	// rows holds each level's index in rowPatterns.
	rows [isa.NumLevels]uint16
}

func (o *operation) nameOf(k kernelIndex) string {
	algorithm, level := o.kernels[2*k], isa.Level(o.kernels[2*k+1])
	name, rest, _ := strings.Cut(o.algorithms, " ")
	for range algorithm {
		name, rest, _ = strings.Cut(rest, " ")
	}
	return name + "_" + level.String()
}

// rowPattern is the rows of a function at one level. Most functions share theirs with others.
type rowPattern [isa.NumShapes][isa.NumModes]kernelIndex

// kernelIndex is a position in operation.kernels, with flags above it.
type kernelIndex uint8

const (
	counted    kernelIndex = 1 << 6
	unservable kernelIndex = 1 << 7
)

// errorColumn is the last column of the tables, which libpgmath calls sleef.
const errorColumn = isa.NumModes

// table is what each operation, shape and column is bound to.
type table [len(operations)][isa.NumShapes][errorColumn + 1]kernelIndex

var (
	active settings
	// Bound is exported for callers that cannot inline Kernel. They ask Kernel
	// about any entry that is not an index of their kernels.
	Bound table
	// Widest is the shape whose row serves slices.
	Widest isa.Shape
	// AsInTables is set unless the environment counts calls or changes their columns.
	AsInTables bool
)

func init() {
	active = readSettings(os.LookupEnv, Host().Levels(), os.Stderr)
	active.fill(&Bound)
	active.writeDebug(os.Stderr, &Bound)
	Widest = active.level.Widest()
	AsInTables = active.stats == 0 && active.overrides == nil && active.columns == ownColumns
}

// Level returns the active level.
func Level() isa.Level { return active.level }

// Column returns the mode whose column serves a mode's calls. It is for the
// functions whose modes differ in more than their kernels.
func Column(mode isa.Mode) isa.Mode { return active.columns[mode] }

// Kernel returns the index of the kernel that serves a call. Counting and the
// dispatch error hide behind one test, so they cost ordinary calls nothing.
func Kernel(op abi.OpID, shape isa.Shape, mode isa.Mode) int {
	if k := Bound[op][shape][mode]; k < counted {
		return int(k)
	}
	return flaggedKernel(op, shape, mode)
}

func flaggedKernel(op abi.OpID, shape isa.Shape, mode isa.Mode) int {
	b := Bound.binding(op, shape, mode)
	if Bound[op][shape][mode]&unservable != 0 {
		panic(fmt.Sprintf("mthintrin: %s: no kernel for %s on type %s in %s mode at level %s", b.Kernel, b.Function, b.Type, mode, active.level))
	}
	calls[op][shape][mode].Add(1)
	return int(Bound[op][shape][mode] &^ counted)
}

func (s *settings) fill(t *table) {
	for op := range operations {
		for shape := range isa.NumShapes {
			if !operations[op].elem.Has(shape) {
				continue
			}
			row := &rowPatterns[operations[op].rows[s.level]][s.level.Serving(shape)]
			slots := &t[op][shape]
			slots[errorColumn] = unservable
			for mode, column := range s.columns {
				if slots[mode] = unservable; column != errorColumn {
					slots[mode] = row[column]
				}
				if s.stats != 0 {
					slots[mode] |= counted
				}
			}
		}
	}
	for _, o := range s.overrides {
		slots := &t[o.op][o.shape]
		slots[o.slot] = slots[o.source]
	}
}

// Binding says which kernel serves a function, type and mode.
type Binding struct {
	Function string
	Type     isa.Type
	Mode     isa.Mode
	Kernel   string // as in the tables
}

func (t *table) binding(op abi.OpID, shape isa.Shape, mode isa.Mode) Binding {
	o := &operations[op]
	b := Binding{o.function, isa.Type{Elem: o.elem, Shape: shape}, mode, isa.DispatchError}
	if k := t[op][shape][mode]; k&unservable == 0 {
		b.Kernel = o.nameOf(k &^ counted)
	}
	return b
}

// Bindings yields the binding of every type that the active level has.
func Bindings() iter.Seq[Binding] { return Bound.bindings(active.level) }

func (t *table) bindings(level isa.Level) iter.Seq[Binding] {
	return func(yield func(Binding) bool) {
		for op := range abi.OpID(len(operations)) {
			for shape := isa.Scalar; level.Has(shape); shape++ {
				if !operations[op].elem.Has(shape) {
					continue
				}
				for mode := range isa.NumModes {
					if !yield(t.binding(op, shape, mode)) {
						return
					}
				}
			}
		}
	}
}

// The bits of MTH_I_DEBUG.
const (
	debugTable = 1 << iota
	debugOverrides
	debugIndexes
)

func (s *settings) writeDebug(w io.Writer, t *table) {
	if s.debug&debugTable != 0 {
		fmt.Fprintf(w, "mthintrin: level %s\n", s.level)
		for mode, column := range s.columns {
			fmt.Fprintf(w, "mthintrin: %s calls use the %s column\n", isa.Mode(mode), columnNames[column])
		}
		for b := range t.bindings(s.level) {
			fmt.Fprintf(w, "mthintrin: %s %s %s: %s\n", b.Function, b.Type, b.Mode, b.Kernel)
		}
	}
	if s.debug&(debugOverrides|debugIndexes) == 0 {
		return
	}
	for _, o := range s.overrides {
		b := t.binding(o.op, o.shape, isa.Fast)
		fmt.Fprintf(w, "mthintrin: override %s %s: %s = %s", b.Function, b.Type, columnNames[o.slot], columnNames[o.source])
		if s.debug&debugIndexes != 0 {
			fmt.Fprintf(w, " (operation %d, shape %d, slot %d, source %d)", o.op, o.shape, o.slot, o.source)
		}
		fmt.Fprintln(w)
	}
}
