package tiles

import (
	"fmt"
	"unsafe"

	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// Kernels is the assembly of an abi.TileKernels.
type Kernels struct {
	Text       string
	Rows, Cols int
	// Routines lists the fields that are set. The symbol of each is the
	// kernels' name and then its own.
	Routines []Routine
}

// Routine is a field of abi.TileKernels, and the type in abi of its argument.
type Routine struct{ Name, Job string }

// routine is the name of a Routine, and what writes it.
type routine struct {
	name  string
	write func(*writer)
}

// Build writes the kernels of a step, for which m must have been made.
func Build(m Machine, name string, step Step) (*Kernels, error) {
	routines := []routine{{"Multiply", (*writer).multiply}, {"Transpose", (*writer).transpose}}
	if step.Arithmetic == Pairs {
		routines = append(routines, routine{"Widen", (*writer).widen}, routine{"Requantize", (*writer).requantize})
	} else {
		routines = append(routines, routine{"Dots", (*writer).dots}, routine{"Solve", (*writer).solve},
			routine{"Apply", (*writer).apply}, routine{"Copy", (*writer).copy}, routine{"Expand", (*writer).expand},
			routine{"Substitute", (*writer).substituteReal}, routine{"SubstituteComplex", (*writer).substituteComplex})
	}
	g := m.Geometry()
	k := &Kernels{Rows: g.Rows, Cols: 2 * g.VectorBytes / step.Width.Bytes()}
	onTiles := len(routines)
	if step.Arithmetic != Pairs {
		routines = append(routines, vectorRoutines(step.Width == 32 && m.WidensHalves())...)
	}
	for i, r := range routines {
		job := "Tile"
		if i >= onTiles {
			job = "Vectors"
		}
		m.Begin()
		r.write(&writer{Machine: m, tile: g, step: step, element: step.Width.Bytes()})
		m.Return()
		text, err := m.End(name + r.name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.name, err)
		}
		k.Text, k.Routines = k.Text+text, append(k.Routines, Routine{r.name, job})
	}
	return k, nil
}

// block is the addresses of an abi.Block's fields.
type block struct{ base, row, panel Address }

func field(offset uintptr) Address { return Address{Base: Job, Offset: int(offset)} }

func blockAt(offset uintptr) block {
	var b abi.Block
	return block{field(offset + unsafe.Offsetof(b.Base)), field(offset + unsafe.Offsetof(b.Row)), field(offset + unsafe.Offsetof(b.Panel))}
}

// The fields of abi.Tile, for a 64-bit target.
var (
	jobA          = blockAt(unsafe.Offsetof(abi.Tile{}.A))
	jobB          = blockAt(unsafe.Offsetof(abi.Tile{}.B))
	jobC          = blockAt(unsafe.Offsetof(abi.Tile{}.C))
	jobOld        = blockAt(unsafe.Offsetof(abi.Tile{}.Old))
	jobM          = field(unsafe.Offsetof(abi.Tile{}.M))
	jobK          = field(unsafe.Offsetof(abi.Tile{}.K))
	jobWidth      = field(unsafe.Offsetof(abi.Tile{}.Width))
	jobPanelWidth = field(unsafe.Offsetof(abi.Tile{}.PanelWidth))
	jobStep       = field(unsafe.Offsetof(abi.Tile{}.Step))
	jobSkip       = field(unsafe.Offsetof(abi.Tile{}.Skip))
	jobTurns      = field(unsafe.Offsetof(abi.Tile{}.Turns))
	jobAlpha      = field(unsafe.Offsetof(abi.Tile{}.Alpha))
	jobBeta       = field(unsafe.Offsetof(abi.Tile{}.Beta))
)

// writer writes one routine.
type writer struct {
	Machine
	tile    Geometry
	step    Step
	element int // bytes
	last    Reg
	labels  int
}

// register returns a general register that the routine has not used yet.
func (w *writer) register() Reg {
	if w.last++; int(w.last) >= w.tile.Registers {
		panic("tiles: out of general registers")
	}
	return w.last
}

// loaded returns a new register that holds a field of the job.
func (w *writer) loaded(from Address) Reg {
	r := w.register()
	w.Load(r, from)
	return r
}

func (w *writer) label(stem string) mach.Label {
	w.labels++
	return mach.Label(fmt.Sprint(stem, w.labels))
}

// here returns a new label on the next instruction.
func (w *writer) here(stem string) mach.Label {
	l := w.label(stem)
	w.Label(l)
	return l
}

// unless runs body, unless r compares so with a constant.
func (w *writer) unless(r Reg, c Condition, with int, body func()) {
	skip := w.label("skip")
	w.Branch(r, c, with, skip)
	body()
	w.Label(skip)
}

// repeat runs body while count is at least by, and takes that from it each time.
func (w *writer) repeat(count Reg, by int, body func()) {
	done := w.label("done")
	w.Count(count, by, Less, done)
	top := w.here("loop")
	body()
	w.Count(count, by, AtLeast, top)
	w.Label(done)
	w.Locate(count, at(count, by))
}

func (w *writer) move(dst, src Reg)    { w.Locate(dst, at(src, 0)) }
func (w *writer) advance(dst, src Reg) { w.Locate(dst, indexed(dst, src, 1)) }

func at(base Reg, offset int) Address { return Address{Base: base, Offset: offset} }

func indexed(base, index Reg, scale int) Address {
	return Address{Base: base, Index: index, Scale: scale}
}

// rowsOf returns the addresses of n rows that start at base. It keeps such
// multiples of stride in new registers as addressing needs.
func (w *writer) rowsOf(base, stride Reg, n int) []Address {
	rows := []Address{at(base, 0), indexed(base, stride, 1)}
	for i := 2; i < n; i++ {
		if half := rows[i/2]; w.tile.Scaled && i%2 == 0 {
			rows = append(rows, indexed(base, half.Index, 2*half.Scale))
			continue
		}
		multiple := w.register()
		w.Locate(multiple, indexed(stride, rows[i-1].Index, rows[i-1].Scale))
		rows = append(rows, indexed(base, multiple, 1))
	}
	return rows
}
