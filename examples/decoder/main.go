// Decoder runs one token through one decoder layer of a language model, as in Llama, on
// random weights. It does so in plain Go and with this library, and prints the speed-up
// and the largest difference.
//
//	go run ./examples/decoder [-width 2048] [-context 256]
package main

import (
	"flag"
	"fmt"
	"math"
	"os"
	"runtime"
	"time"
)

func main() {
	width := flag.Int("width", 2048, "the elements of a token, a multiple of 128")
	context := flag.Int("context", 256, "the tokens that attention looks at, the new one included")
	flag.Parse()
	if *width < 1 || *width%headSize != 0 || *context < 1 {
		flag.Usage()
		os.Exit(2)
	}
	narrow := randomLayer(*width)
	wide := widened(narrow)
	s, token := newState(*width, *context), normals(*width, 1)
	fmt.Printf("One token of width %d, with a context of %d. Plain Go uses one core, and the library up to %d.\n", *width, *context, runtime.GOMAXPROCS(0))

	want, got := make([]float32, *width), make([]float32, *width)
	plain := bestTime(func() { decodePlainly(want, token, wide, s) })
	fmt.Printf("%-28s %8.2f ms\n", "plain Go, float32 weights", 1e3*plain)
	report := func(name string, run func()) {
		seconds := bestTime(run)
		fmt.Printf("%-28s %8.2f ms, %4.1f times as fast, largest difference %.1e\n", name, 1e3*seconds, plain/seconds, largestDifference(got, want))
	}
	report("mthintrin, float32 weights", func() { decode(got, token, wide, s) })
	report("mthintrin, float16 weights", func() { decode(got, token, narrow, s) })
}

func bestTime(run func()) (seconds float64) {
	seconds = math.Inf(1)
	for range 10 {
		start := time.Now()
		run()
		seconds = min(seconds, time.Since(start).Seconds())
	}
	return seconds
}

func largestDifference(x, y []float32) (largest float64) {
	for i := range x {
		largest = max(largest, math.Abs(float64(x[i]-y[i])))
	}
	return largest
}
