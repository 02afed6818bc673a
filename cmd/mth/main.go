// Command mth evaluates, times and measures the functions of mthintrin.
// Run `mth help`, or see docs/command.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"text/tabwriter"
)

// The exit statuses.
const (
	statusOK          = 0
	statusAboveBound  = 1
	statusError       = 2
	statusInterrupted = 130
)

var errAboveBound = errors.New("the bound is broken")

// console is the standard streams.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// table returns a writer that lines up cells ended by tabs, once it is flushed.
func (c console) table() *tabwriter.Writer { return tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0) }

// action runs a command on the arguments that are not flags.
type action func(ctx context.Context, c console, args []string) error

type command struct {
	name, arguments, summary, example string
	// define declares the command's flags.
	define func(*flag.FlagSet) action
}

var commands = []command{
	{"info", "", "show the CPU and the level in use", "info", func(*flag.FlagSet) action { return info }},
	{"eval", "FUNCTION NUMBER...", "print results in each mode, in decimal and hex", "eval cos 0 1 1e22", defineEval},
	{"bench", "[FUNCTION...]", "time each mode beside Go's math package", "bench cos exp", defineBench},
	{"table", "[FUNCTION...]", "show the kernel that serves each type and mode here", "table cos", func(*flag.FlagSet) action { return bindings }},
	{"ulp", "FUNCTION", "measure the error against MPFR or MPC", "ulp cos -mode relaxed -range -10:10 -plot cos.png", defineULP},
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	os.Exit(run(ctx, console{os.Stdin, os.Stdout, os.Stderr}, os.Args[1:]))
}

func run(ctx context.Context, c console, args []string) (status int) {
	if len(args) == 0 {
		usage(console{out: c.err})
		return statusError
	}
	err := runCommand(ctx, c, args[0], args[1:])
	switch {
	case err == nil:
		return statusOK
	case errors.Is(err, context.Canceled):
		return statusInterrupted
	}
	fmt.Fprintln(c.err, "mth:", err)
	if errors.Is(err, errAboveBound) {
		return statusAboveBound
	}
	return statusError
}

func runCommand(ctx context.Context, c console, name string, args []string) error {
	if asksForHelp(name) {
		if len(args) == 0 || asksForHelp(args[0]) {
			usage(c)
			return nil
		}
		name, args = args[0], []string{"-help"}
	}
	var names []string
	for _, cmd := range commands {
		if names = append(names, cmd.name); cmd.name == name {
			return cmd.run(ctx, c, args)
		}
	}
	return fmt.Errorf("unknown command %q: use %s or help", name, strings.Join(names, ", "))
}

func asksForHelp(word string) bool {
	return slices.Contains([]string{"help", "h"}, strings.TrimLeft(word, "-"))
}

func (cmd command) run(ctx context.Context, c console, args []string) error {
	flags := flag.NewFlagSet(cmd.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := cmd.define(flags)
	rest, err := parseAnywhere(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprintf(c.out, "mth %s: %s\n\nUsage:    mth %[1]s %[3]s\nExample:  mth %s\n\n", cmd.name, cmd.summary, cmd.arguments, cmd.example)
		flags.SetOutput(c.out)
		flags.PrintDefaults()
		return nil
	case err != nil:
		return err
	}
	return act(ctx, c, rest)
}

func usage(c console) {
	w := c.table()
	fmt.Fprint(w, "mth evaluates, times and measures vector math functions.\n\n")
	for _, cmd := range commands {
		fmt.Fprintf(w, "  mth %s %s\t%s\n", cmd.name, cmd.arguments, cmd.summary)
	}
	fmt.Fprint(w, "\n`mth help COMMAND` lists a command's flags, which may stand anywhere after it.\n")
	w.Flush()
}
