package mach

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/internal/abi"
)

// Layout is the operands of a kernel, which is all that its loops depend on.
type Layout struct {
	VectorBytes        int
	Widest             ir.Width
	Arguments, Results []ir.Width
}

// LayoutOf returns the layout of a program in registers of this size.
func LayoutOf(p *ir.Program, vectorBytes int) Layout {
	l := Layout{VectorBytes: vectorBytes, Widest: p.Widest()}
	for _, v := range p.Inputs {
		l.Arguments = append(l.Arguments, v.Width)
	}
	for _, v := range p.Hot {
		l.Results = append(l.Results, v.Width)
	}
	return l
}

// Lanes returns the elements in one vector. Narrower values than the widest
// fill the low half of a register.
func (l Layout) Lanes() int { return l.VectorBytes / l.Widest.Bytes() }

// AllLanes returns a word with a bit for each lane.
func (l Layout) AllLanes() int { return 1<<l.Lanes() - 1 }

// Wraps reports whether the loops honour abi.Operand.Wrap.
func (l Layout) Wraps() bool { return len(l.Arguments) > 1 }

// Name spells the layout for use in a symbol, as in "4x_32_to_32_32".
func (l Layout) Name() string {
	join := func(widths []ir.Width) string {
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(widths), "[]"), " ", "_")
	}
	return fmt.Sprintf("%dx_%s_to_%s", l.Lanes(), join(l.Arguments), join(l.Results))
}

// ScalarFrame returns where the scalar form's arguments, results and rare flag
// are in Go's ABI0 frame, as "name+offset(FP)", and the frame's size.
func (l Layout) ScalarFrame() (arguments, results []string, rare string, size int) {
	place := func(name string, bytes int) string {
		size += -size & (bytes - 1)
		size += bytes
		return fmt.Sprintf("%s+%d(FP)", name, size-bytes)
	}
	for i, w := range l.Arguments {
		arguments = append(arguments, place(fmt.Sprint("x", i), w.Bytes()))
	}
	size += -size & 7
	for i, w := range l.Results {
		results = append(results, place(fmt.Sprint("y", i), w.Bytes()))
	}
	rare = place("rare", 1)
	return arguments, results, rare, size
}

// Offsets into abi.Job, for a 64-bit target.
const (
	JobPos        = int(unsafe.Offsetof(abi.Job{}.Pos))
	JobEnd        = int(unsafe.Offsetof(abi.Job{}.End))
	JobMask       = int(unsafe.Offsetof(abi.Job{}.Mask))
	JobMaskOffset = int(unsafe.Offsetof(abi.Job{}.MaskOffset))
	JobRare       = int(unsafe.Offsetof(abi.Job{}.Rare))
	JobRareAt     = int(unsafe.Offsetof(abi.Job{}.RareAt))
	OperandWrap   = int(unsafe.Offsetof(abi.Operand{}.Wrap))
)

// JobResult returns the offset of a result's abi.Operand.
func JobResult(i int) int {
	return int(unsafe.Offsetof(abi.Job{}.Results)) + i*int(unsafe.Sizeof(abi.Operand{}))
}

// JobArgument returns the offset of an argument's abi.Operand.
func JobArgument(i int) int {
	return int(unsafe.Offsetof(abi.Job{}.Arguments)) + i*int(unsafe.Sizeof(abi.Operand{}))
}

// CleanRun is how many vectors in a row must be free of unusual lanes before
// a kernel goes back to its main loop, which would waste its work on them.
const CleanRun = 6

// Kernel is the assembly of one algorithm at one level.
type Kernel struct {
	Text   string
	Layout Layout
	// Tables are those that Text refers to by TableSymbol.
	Tables []*ir.Table
	// Copies, Instructions and Spills describe the main loop, or else the body.
	Copies, Instructions, Spills int
}

// Target is a back end for one level.
type Target interface {
	Features() ir.Features
	// Kernel returns the loop form called name, the scalar form called
	// name+"Scalar", and their body and constants.
	Kernel(name string, p *ir.Program) (*Kernel, error)
	// Steps returns the routine that kernels of this layout share, which runs
	// a body on one vector after another, and its name.
	Steps(Layout) (name, text string, err error)
}

// TableSymbol returns the assembly name of a table's data.
func TableSymbol(t *ir.Table) string { return "·" + t.Name }

// LaneMasks returns the symbol of a table that turns four bits into four lanes
// of ones or zeros.
func LaneMasks(w ir.Width) string { return fmt.Sprint("·laneMasks", w) }

// LaneMaskShift is the base-2 logarithm of the distance between the rows of LaneMasks.
const LaneMaskShift = 5

// ConstantPool lays out a kernel's constants in order of first use.
type ConstantPool struct {
	// SplatBytes is the space of a constant with equal lanes.
	SplatBytes int
	entries    []poolEntry
	size       int
}

type poolEntry struct {
	words  []uint64 // one stands for all
	offset int
}

// Offset returns where c is, adding it if it is new.
func (p *ConstantPool) Offset(c *Constant) int {
	words := Words(c.Width, c.Lanes)
	bytes := 8 * len(words)
	if len(c.Lanes) == 1 {
		words, bytes = Words(c.Width, slices.Repeat(c.Lanes, 8/c.Width.Bytes())), p.SplatBytes
	}
	for _, entry := range p.entries {
		if slices.Equal(entry.words, words) {
			return entry.offset
		}
	}
	offset := p.size + -p.size&(bytes-1)
	p.entries, p.size = append(p.entries, poolEntry{words, offset}), offset+bytes
	return offset
}

// Empty reports whether the pool has no constants.
func (p *ConstantPool) Empty() bool { return p.size == 0 }

// Text returns the pool's definition, which uses the macros of splat.h. The
// linker aligns a symbol to its size, up to 32 bytes.
func (p *ConstantPool) Text(symbol string) string {
	if p.Empty() {
		return ""
	}
	var text strings.Builder
	for _, entry := range p.entries {
		if len(entry.words) == 1 {
			fmt.Fprintf(&text, "SPLAT%d(%s, %d, %#016x)\n", p.SplatBytes, symbol, entry.offset, entry.words[0])
			continue
		}
		text.WriteString(Data(symbol, entry.offset, entry.words))
	}
	fmt.Fprintf(&text, "GLOBL %s(SB), RODATA|NOPTR, $%d\n\n", symbol, p.size)
	return text.String()
}

// Words packs lanes into little-endian 64-bit words.
func Words(w ir.Width, lanes []uint64) []uint64 {
	words := make([]uint64, (len(lanes)*w.Bytes()+7)/8)
	for i, lane := range lanes {
		words[i*w.Bytes()/8] |= lane << (i * int(w) % 64)
	}
	return words
}

// Data returns the DATA directives for words, two to a line where it can.
func Data(symbol string, offset int, words []uint64) string {
	var text strings.Builder
	for pair := range slices.Chunk(words, 2) {
		if len(pair) == 2 {
			fmt.Fprintf(&text, "PAIR(%s, %d, %#016x, %#016x)\n", symbol, offset, pair[0], pair[1])
		} else {
			fmt.Fprintf(&text, "SPLAT8(%s, %d, %#016x)\n", symbol, offset, pair[0])
		}
		offset += 16
	}
	return text.String()
}
