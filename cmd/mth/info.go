package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/klauspost/cpuid/v2"

	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/dispatch"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func cpuName() string { return cmp.Or(cpuid.CPU.BrandName, runtime.GOARCH) }

func info(_ context.Context, c console, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("info takes no arguments, but got %q", args[0])
	}
	version, oracle := "unknown", "found"
	if build, ok := debug.ReadBuildInfo(); ok {
		version = build.Main.Version
	}
	if _, err := mpfr.New("sinpi"); err != nil { // the newest function that is needed
		oracle = fmt.Sprintf("missing; for mth ulp, %v", mpfr.ErrMissing)
	}
	complexOracle := "found"
	if _, err := mpfr.NewComplex("exp"); err != nil {
		complexOracle = fmt.Sprintf("missing; for mth ulp, %v", mpfr.ErrMissingMPC)
	}
	w := c.table()
	fmt.Fprintf(w, "cpu\t%s\n", cpuName())
	fmt.Fprintf(w, "level\t%s\n", dispatch.Active())
	fmt.Fprintf(w, "supported\t%s\n", strings.Trim(fmt.Sprint(dispatch.Supported()), "[]"))
	fmt.Fprintf(w, "build\t%s, %s, %s/%s\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	fmt.Fprintf(w, "mpfr\t%s\n", oracle)
	fmt.Fprintf(w, "mpc\t%s\n", complexOracle)
	return w.Flush()
}

func bindings(_ context.Context, c console, names []string) error {
	functions, err := catalogue.FindAll(names, catalogue.WithComplex(catalogue.Real()))
	if err != nil {
		return err
	}
	w := c.table()
	fmt.Fprintf(w, "level %s\n\nfunction\ttype\tfast\trelaxed\tprecise", dispatch.Active())
	for _, f := range functions {
		row := ""
		for b := range dispatch.Bindings() {
			if b.Function != f.Name || !slices.ContainsFunc(f.Types(isa.AVX512), func(t isa.Type) bool { return t.String() == b.Type }) {
				continue
			}
			if b.Type != row {
				row = b.Type
				fmt.Fprintf(w, "\n%s\t%s", b.Function, b.Type)
			}
			fmt.Fprintf(w, "\t%s", b.Kernel)
		}
	}
	fmt.Fprintln(w)
	return w.Flush()
}
