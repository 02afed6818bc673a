// Command mthgen compiles scalar Go functions into vector kernels.
//
// Put //mth:kernel above a function, and //go:generate go tool mthgen in any file of its
// package. go generate then writes calls that apply the function to whole slices. See docs/formulas.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/formulas"

	// Generated code imports these. So go get -tool and go mod vendor provide for them, before there is any.
	_ "github.com/mthintrin/mthintrin/mth/formula"
	_ "github.com/mthintrin/mthintrin/mth/formula/formulatest"
	_ "github.com/mthintrin/mthintrin/mth/precise"
	_ "github.com/mthintrin/mthintrin/mth/relaxed"
)

const usage = `usage: mthgen [-check] [PACKAGE...]

mthgen compiles each function that has the line

	//mth:kernel [uniform=NAME,...] [mode=fast|relaxed|precise] [sum]

above it into calls on whole slices. It writes the files mth_kernels* into the
function's package. With no PACKAGE it takes the one in the current directory.

`

// The exit statuses.
const (
	statusOK      = 0
	statusFailed  = 1
	statusBadFlag = 2
)

func main() {
	// Nearly all that the compiler allocates is soon garbage, and collecting it less often saves much time.
	debug.SetGCPercent(200)
	os.Exit(run(".", os.Args[1:], os.Stderr))
}

func run(dir string, args []string, stderr io.Writer) (status int) {
	flags := flag.NewFlagSet("mthgen", flag.ContinueOnError)
	check := flags.Bool("check", false, "write nothing, and fail if a generated file is stale")
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprint(stderr, usage)
		flags.PrintDefaults()
	}
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return statusOK
	} else if err != nil {
		return statusBadFlag
	}
	if err := generate(dir, flags.Args(), *check, stderr); err != nil {
		fmt.Fprintln(stderr, err)
		return statusFailed
	}
	return statusOK
}

func generate(dir string, patterns []string, check bool, stderr io.Writer) error {
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	output, err := formulas.Generate(dir, patterns)
	if err != nil {
		return err
	}
	if output.Formulas == 0 {
		fmt.Fprintf(stderr, "mthgen: no function in %s has //mth:kernel above it\n", strings.Join(patterns, " "))
	}
	if !check {
		return output.Write()
	}
	if stale, orphans := output.Changes(); len(stale)+len(orphans) > 0 {
		return fmt.Errorf("mthgen: these files are stale; run go generate\n\t%s", strings.Join(slices.Concat(stale, orphans), "\n\t"))
	}
	return nil
}
