package main

import (
	"context"
	"os"
	"strings"
)

func Example() {
	run(context.Background(), console{os.Stdin, os.Stdout, os.Stderr}, strings.Fields("eval exp 1 -mode precise"))
	// Output:
	// call    type     mode     decimal            hex
	// exp(1)  float64  precise  2.718281828459045  0x1.5bf0a8b145769p+01
	// exp(1)  float32  precise  2.7182817          0x1.5bf0a8p+01
}
