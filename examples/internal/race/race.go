// Package race times the two ways in which an example does its job.
package race

import (
	"fmt"
	"math"
	"time"
)

// Print prints the nanoseconds for each of n things that a plain Go loop and vector code take, and the speed-up.
func Print(job string, n int, loop, kernel func()) {
	slow, quick := best(loop)/float64(n), best(kernel)/float64(n)
	fmt.Printf("%s: %.1f ns each in a Go loop, %.1f in vector code, a speed-up of %.1f\n", job, slow, quick, slow/quick)
}

// best returns the shortest of a few runs, in nanoseconds.
func best(run func()) float64 {
	shortest := time.Duration(math.MaxInt64)
	for range 3 {
		start := time.Now()
		run()
		shortest = min(shortest, time.Since(start))
	}
	return float64(max(1, shortest))
}
