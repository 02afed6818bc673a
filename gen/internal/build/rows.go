package build

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// ProposeRows returns a full set of rows for a function. It finds algorithms by
// their names, and lets a row share a lower level's kernel if that is nearly as short.
func ProposeRows(source *front.Source, f *tables.Function) (string, error) {
	p := proposer{source, f.Signature, map[tables.Cell]candidate{}}
	var rows []*tables.Row
	for level := range isa.NumLevels {
		for _, typ := range f.Types(level) {
			row := &tables.Row{Function: f.Name, Type: typ, Level: level}
			for mode := range isa.NumModes {
				var err error
				if row.Cells[mode], err = p.cell(f, typ, level, mode); err != nil {
					return "", f.Errorf("%w", err)
				}
			}
			rows = append(rows, row)
		}
	}
	return f.FormatRows(rows), nil
}

type proposer struct {
	source    *front.Source
	signature tables.Signature
	code      map[tables.Cell]candidate
}

// candidate is what the choice between kernels needs to know of one.
type candidate struct {
	text  string
	fuses bool
	// cost is the instructions for one element, or 0 if only the text counts.
	cost float64
}

// longKernel is the lines beyond which a second copy must save more.
const longKernel = 900

// serves reports whether a level may run c in place of its own kernel: with the
// same bits, and so few instructions more that a second copy would not pay.
func (c candidate) serves(own candidate) bool {
	slack := 1.05
	if strings.Count(own.text, "\n") > longKernel {
		slack = 1.25
	}
	return c.text == own.text || own.cost > 0 && c.fuses == own.fuses && c.cost <= slack*own.cost
}

// avx512Suffix marks an algorithm that replaces its namesake at the AVX-512 levels.
const avx512Suffix = "AVX512"

// roundsCorrectly reports whether all algorithms that keep a mode's promise give the same results.
func roundsCorrectly(f *tables.Function, mode isa.Mode) bool {
	return f.Family == tables.Real && mode == isa.Precise && f.Promise(mode).MaxULP == 0.5
}

func (p proposer) cell(f *tables.Function, typ isa.Type, level isa.Level, mode isa.Mode) (tables.Cell, error) {
	algorithm, err := p.algorithm(f, typ.Elem, mode)
	if err != nil {
		return tables.Cell{}, err
	}
	if level.Widest() == isa.V512 {
		hasOwn := p.source.Algorithm(algorithm+avx512Suffix) != nil
		if typ.Shape < isa.V512 && (!hasOwn || roundsCorrectly(f, mode)) {
			level = isa.AVX2 // the same bits, without waking the 512-bit units
		} else if hasOwn {
			algorithm += avx512Suffix
		}
	}
	cell := tables.Cell{Algorithm: algorithm, Level: level}
	own, err := p.codeOf(cell)
	if mode == isa.Relaxed && err == nil && level != isa.Generic && !level.Fused() {
		// Without FMA, some relaxed algorithms are the fast ones.
		if fast, err := p.cell(f, typ, level, isa.Fast); err == nil && p.code[tables.Cell{Algorithm: fast.Algorithm, Level: level}].text == own.text {
			return fast, nil
		}
	}
	for lower := level - 1; err == nil && level.Arch() != "" && lower.Arch() == level.Arch(); lower-- {
		shared := tables.Cell{Algorithm: algorithm, Level: lower}
		if level.Runs(lower) && lower.Widest() == level.Widest() {
			if code, err := p.codeOf(shared); err == nil && code.serves(own) {
				cell = shared
			}
		}
	}
	return cell, err
}

// algorithm tries the mode's own name, then those of the stricter modes.
func (p proposer) algorithm(f *tables.Function, elem isa.Elem, mode isa.Mode) (string, error) {
	stem := f.GoName
	if f.Signature == tables.Power64 {
		stem = strings.TrimSuffix(stem, "i") + "k"
	}
	width := strconv.Itoa(elem.Bits())
	if elem == isa.Half {
		width = ""
	}
	if f.Family == tables.Half {
		stem = "Half" + stem
	}
	var tried []string
	for _, infix := range [...][]string{{"Fast", "Precise", ""}, {"Relaxed", "Fast", "Precise", ""}, {"Precise", ""}}[mode] {
		name := stem + infix + width
		if p.source.Algorithm(name) != nil {
			return name, nil
		}
		tried = append(tried, name)
	}
	return "", fmt.Errorf("impl has none of %v", tried)
}

func (p proposer) codeOf(cell tables.Cell) (candidate, error) {
	if _, known := p.code[cell]; !known && cell.Level != isa.Generic {
		c, err := p.compile(cell)
		if err != nil {
			return c, fmt.Errorf("%s: %w", cell, err)
		}
		c.text = strings.ReplaceAll(c.text, "_"+cell.Level.String()+"_", "_")
		p.code[cell] = c
	}
	return p.code[cell], nil
}

func (p proposer) compile(cell tables.Cell) (candidate, error) {
	algorithm := p.source.Algorithm(cell.Algorithm)
	if p.signature.Tiled() {
		_, kernels, err := compileTiles(p.source, p.signature, algorithm, cell.Level, "kernel")
		if err != nil {
			return candidate{}, err
		}
		return candidate{text: kernels.Text}, nil
	}
	if p.signature.Folds() {
		_, text, err := compileFold(p.source, p.signature, algorithm, cell.Level, "kernel")
		return candidate{text: text}, err
	}
	program, code, err := compile(p.source, algorithm, cell.Level, "kernel")
	if err != nil {
		return candidate{}, err
	}
	c := candidate{text: code.Text, fuses: cell.Level.Fused() && program.AsksFused}
	// Only avx2 and above have a warm loop, which is worth its size.
	if cell.Level != isa.AVX2 || program.Exotic == program.Unusual {
		c.cost = float64(code.Instructions) / float64(max(1, code.Copies)*code.Layout.Lanes())
	}
	return c, nil
}
