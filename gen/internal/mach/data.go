package mach

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// TableSymbol returns the assembly name of a table's data.
func TableSymbol(t *ir.Table) string { return "·" + t.Name }

// TableWords returns a table's data. Lookups read 16 bytes of a shorter row,
// so it has padding at its end.
func TableWords(t *ir.Table) []uint64 {
	var lanes []uint64
	for _, row := range t.Rows {
		lanes = append(append(lanes, row...), make([]uint64, t.Stride()/t.Width.Bytes()-len(row))...)
	}
	return append(Words(t.Width, lanes), 0, 0)
}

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

// Words returns the pool's content.
func (p *ConstantPool) Words() []uint64 {
	words := make([]uint64, p.size/8)
	for _, entry := range p.entries {
		content := entry.words
		if len(content) == 1 {
			content = slices.Repeat(content, p.SplatBytes/8)
		}
		copy(words[entry.offset/8:], content)
	}
	return words
}

// Text returns the pool's definition, or "" for an empty one.
func (p *ConstantPool) Text(symbol string) string {
	if p.Empty() {
		return ""
	}
	return Data(symbol, p.Words())
}

// Words packs lanes into little-endian 64-bit words.
func Words(w ir.Width, lanes []uint64) []uint64 {
	words := make([]uint64, (len(lanes)*w.Bytes()+7)/8)
	for i, lane := range lanes {
		words[i*w.Bytes()/8] |= lane << (i * int(w) % 64)
	}
	return words
}

// Data defines a read-only symbol, which the linker aligns to its size, up to 32
// bytes. Long strings assemble several times faster than a directive for each word.
func Data(symbol string, words []uint64) string {
	const wordsInLine = 8
	var text strings.Builder
	offset := 0
	for line := range slices.Chunk(words, wordsInLine) {
		var content []byte
		for _, word := range line {
			content = binary.LittleEndian.AppendUint64(content, word)
		}
		fmt.Fprintf(&text, "DATA %s+%d(SB)/%d, $%+q\n", symbol, offset, len(content), content)
		offset += len(content)
	}
	fmt.Fprintf(&text, "GLOBL %s(SB), RODATA|NOPTR, $%d\n\n", symbol, offset)
	return text.String()
}
