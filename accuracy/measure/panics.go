package measure

import (
	"fmt"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
)

// Panics holds the text of a subject's panics, by the index of their inputs.
type Panics map[int]string

// Contain calls compute on the inputs from 0 up to n. If that panics, it tries
// each half, and so on, until every input has a result or a panic of its own.
func Contain(n int, compute func(from, to int)) Panics {
	var panics Panics
	var try func(from, to int)
	try = func(from, to int) {
		text := panicOf(func() { compute(from, to) })
		if text == "" {
			return
		}
		if panics == nil {
			panics = Panics{}
		}
		if to-from == 1 {
			panics[from] = text
			return
		}
		known, middle := len(panics), (from+to)/2
		try(from, middle)
		try(middle, to)
		if len(panics) == known { // no input is to blame alone
			panics[from] = fmt.Sprintf("%s (on the slice of %d inputs that starts here)", text, to-from)
		}
	}
	try(0, n)
	return panics
}

func panicOf(f func()) (text string) {
	defer func() {
		if value := recover(); value != nil {
			text = fmt.Sprint("panic: ", value)
		}
	}()
	f()
	return ""
}

// outcome is what a subject did with a batch of inputs.
type outcome struct {
	results [][2]float64
	panics  Panics
}

func (s Subject) outcomeOf(inputs []ulp.Input) outcome {
	results := make([][2]float64, len(inputs))
	panics := Contain(len(inputs), func(from, to int) {
		for result, column := range s.Eval(inputs[from:to]) {
			for i, y := range column {
				results[from+i][result] = y
			}
		}
	})
	return outcome{results, panics}
}
