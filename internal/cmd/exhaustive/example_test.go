package main

import (
	"fmt"
	"strings"

	"github.com/mthintrin/mthintrin/internal/sweep"
)

// A function of two arguments cannot be swept.
func Example() {
	problem, _, _ := strings.Cut(fmt.Sprint(run(sweep.All, []string{"pow"})), ":")
	fmt.Println(problem)
	// Output: unknown function "pow"
}
