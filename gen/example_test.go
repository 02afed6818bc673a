package main

import (
	"fmt"

	"github.com/mthintrin/mthintrin/tables"
)

// The flags -rows and -only take lists of the names in the tables.
func Example_named() {
	functions, err := tables.Builtin(tables.Real)
	if err != nil {
		panic(err)
	}
	chosen, _ := named(functions, "tan,aint")
	for _, f := range chosen {
		fmt.Println(f.GoName, f.File)
	}
	_, err = named(functions, "trunc")
	fmt.Println(err)
	// Output:
	// Tan tan.tbl
	// Trunc aint.tbl
	// no table declares a function "trunc"
}
