package main

import "testing"

func TestVersionsAgree(t *testing.T) {
	// The results are near 1, and come from float32 sums of some hundred terms.
	const width, tolerance = 2 * headSize, 2e-5
	narrow := randomLayer(width)
	wide, token := widened(narrow), normals(width, 1)
	for _, context := range []int{1, 37} {
		s, want, got := newState(width, context), make([]float32, width), make([]float32, width)
		decodePlainly(want, token, wide, s)
		if change := largestDifference(want, token); !(change > 0.5) {
			t.Fatalf("the layer changes the token by only %g", change)
		}
		for weights, run := range map[string]func(){
			"float32": func() { decode(got, token, wide, s) },
			"float16": func() { decode(got, token, narrow, s) },
		} {
			key, value := s.newest()
			for _, written := range [][]float32{got, key, value} {
				clear(written)
			}
			run()
			if difference := largestDifference(got, want); !(difference <= tolerance) {
				t.Errorf("%s weights, context %d: the results differ by %g", weights, context, difference)
			}
		}
	}
}
