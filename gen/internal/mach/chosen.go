package mach

import (
	"fmt"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// A masked store must not write the lanes that are not chosen, not even with
// their old values: another goroutine may own them. Only AVX-512 has a quick
// instruction for that, as AMD's cores run VMASKMOV in microcode. The other
// levels put the results in the scratch area, and call a routine that copies
// the chosen ones. It takes eight lanes at a time from ChosenLanes, so that a
// random mask costs no mispredicted branches.

// ChosenLanes is the symbol of a table with eight bytes for each byte of a mask:
// the numbers of its set bits, and then the last of them again.
const ChosenLanes = "·chosenLanes"

// UsualChosen is how many of eight lanes the routine copies without asking
// whether so many are chosen. Half of the lanes, at random, are seldom more.
const UsualChosen = 6

// MaxChosen is the most lanes in one call of the routine.
const MaxChosen = 32

// StoreChosen returns the symbol of the routine for elements of a width.
func StoreChosen(w ir.Width) string { return fmt.Sprint("storeChosen", w) }

// ChosenLaneWords returns the data of ChosenLanes.
func ChosenLaneWords() []uint64 {
	words := make([]uint64, 256)
	for mask := 1; mask < len(words); mask++ {
		var lanes []uint64
		for lane := range uint64(8) {
			if mask>>lane&1 != 0 {
				lanes = append(lanes, lane)
			}
		}
		for len(lanes) < 8 {
			lanes = append(lanes, lanes[len(lanes)-1])
		}
		words[mask] = Words(8, lanes)[0]
	}
	return words
}
