// Command nudge moves the coefficients of a polynomial of package half until
// every float16 input gets the nearest result, with and without FMA.
// impl/constants/half.sollya runs it on each best fit:
//
//	nudge NAME LIMIT COEFFICIENT...
//
// NAME is the polynomial's variable in package constants, and LIMIT the largest
// argument that it was fitted for. The output is a Sollya list of coefficients.
// They are the given ones if those will do, and the same on every run.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"
)

func main() {
	log.SetFlags(0)
	list, err := run(os.Args[1:])
	if err != nil {
		log.Fatal("nudge: ", err)
	}
	fmt.Println(list)
}

func run(args []string) (string, error) {
	if len(args) < 3 {
		return "", errors.New("usage: nudge NAME LIMIT COEFFICIENT [COEFFICIENT ...]")
	}
	p, known := polynomials[args[0]]
	if !known {
		return "", fmt.Errorf("%q is no polynomial of package half", args[0])
	}
	var numbers []float64
	for _, text := range args[1:] {
		x, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return "", err
		}
		numbers = append(numbers, x)
	}
	limit, fit := numbers[0], numbers[1:]
	if len(fit) != len(p.coefficients) { // the algorithms must first be built with the new length
		log.Printf("nudge: %s has a new number of terms, and is left as fitted: make the constants once more", args[0])
		return sollyaList(fit), nil
	}
	if !p.search(fit, limit) {
		return "", fmt.Errorf("no %s near this fit rounds every result correctly: give it another term", args[0])
	}
	return sollyaList(p.coefficients), nil
}

func sollyaList[T float32 | float64](numbers []T) string {
	var words []string
	for _, x := range numbers {
		words = append(words, fmt.Sprintf("%x", x))
	}
	return "[|" + strings.Join(words, ", ") + "|]"
}
