// Package verify checks algorithms against MPFR and MPC, with and without FMA. Only
// tests import it.
package verify

import (
	"errors"
	"flag"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/tables"
)

var (
	samples = flag.Int("samples", 20000, "random inputs for each function and type; complex functions get a tenth")
	seed    = flag.Uint64("seed", 1, "seed of the random inputs")
	update  = flag.Bool("update", false, "rewrite the committed vectors")
)

var catalogue = sync.OnceValues(func() ([]*tables.Function, error) { return tables.Builtin(tables.Real, tables.Complex) })

// Table returns the real or the complex function of this name.
func Table(t *testing.T, family tables.Family, name string) *tables.Function {
	t.Helper()
	functions, err := catalogue()
	i := slices.IndexFunc(functions, func(f *tables.Function) bool { return f.Family == family && f.Name == name })
	if i < 0 {
		t.Fatalf("no %s table for %s (%v)", family, name, err)
	}
	return functions[i]
}

// Oracle returns an MPFR function. Without the library it skips the test, or
// fails it if CI is true.
func Oracle(t *testing.T, name string) *mpfr.Function {
	t.Helper()
	f, err := mpfr.New(name)
	requireOracle(t, err)
	return f
}

func requireOracle(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, mpfr.ErrMissing) && os.Getenv("CI") != "true" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
}

// commit rewrites a file of package vectors, if -update asks for that.
func commit(t *testing.T, path, text string) {
	if *update && !t.Failed() {
		if err := os.WriteFile("../internal/dev/vectors/"+path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}
