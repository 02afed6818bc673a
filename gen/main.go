// Gen turns tables/ and impl/ into assembly, dispatch tables and the mth
// packages. It is not public API. From the root of the project:
//
//	go run ./gen                  regenerate everything
//	go run ./gen -check           fail on stale or orphaned files
//	go run ./gen -rows tan,atan   first rewrite those functions' rows
//	go run ./gen -only tan        generate those functions alone, for a quick trial
//	go run ./gen -clib DIR        write the sources of the C library
//
// A list of functions holds table names, Go names, families or "all".
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/gen/internal/clib"
	"github.com/mthintrin/mthintrin/gen/internal/emit"
	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/tables"
)

type options struct {
	root, genDir string
	check        bool
	rows, only   string
	clib         string
}

func main() {
	o := options{genDir: "."}
	flag.StringVar(&o.root, "root", ".", "the project's root `directory`")
	flag.BoolVar(&o.check, "check", false, "write nothing, and fail if a generated file is stale or orphaned")
	flag.StringVar(&o.rows, "rows", "", "first rewrite the rows of these `functions`, or of all, from the names in impl")
	flag.StringVar(&o.only, "only", "", "generate these `functions`, exp and the reductions, and remove the others' files")
	flag.StringVar(&o.clib, "clib", "", "write the C library's generated sources to this `directory`, and nothing else")
	flag.Parse()
	if flag.NArg() > 0 || o.check && o.rows != "" {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "gen:", err)
		os.Exit(1)
	}
}

func run(o options) error {
	// Trial layouts make much garbage, and at the default setting collecting it takes a third of the time.
	debug.SetGCPercent(300)
	source, err := front.Load(o.root, "./impl")
	if err != nil {
		return err
	}
	tableDir := filepath.Join(o.root, "tables")
	if o.rows != "" {
		if err := rewriteRows(source, tableDir, o.rows); err != nil {
			return err
		}
	}
	functions, err := tables.Load(os.DirFS(tableDir))
	if err != nil {
		return err
	}
	if o.only != "" {
		chosen, err := named(functions, o.only)
		if err != nil {
			return err
		}
		// The kernel tests call these by name.
		functions = slices.DeleteFunc(functions, func(f *tables.Function) bool {
			return !slices.Contains(chosen, f) && f.GoName != "Exp" && !f.Forms.Has(tables.Reduce)
		})
	}
	if o.clib != "" {
		return clib.Write(source, functions, o.clib)
	}
	project, err := build.Compile(source, functions)
	if err != nil {
		return err
	}
	files, err := emit.All(project, o.genDir)
	if err != nil {
		return err
	}
	if o.check {
		return files.Check(o.root)
	}
	return files.Write(o.root)
}
