package front_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// wanted returns, for each line of a file with a want comment, a pattern for its error.
func wanted(t *testing.T, path string) (patterns []*regexp.Regexp) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range strings.Split(string(text), "\n") {
		if _, want, found := strings.Cut(line, "// want "); found {
			patterns = append(patterns, regexp.MustCompile(fmt.Sprintf(`%s:%d:\d+: .*%s`, path, i+1, want)))
		}
	}
	return patterns
}

func expectErrors(t *testing.T, path string, problems []string) {
	patterns := wanted(t, path)
	if len(problems) != len(patterns) {
		t.Errorf("%d errors, want %d", len(problems), len(patterns))
	}
	for _, pattern := range patterns {
		if all := strings.Join(problems, "\n"); !pattern.MatchString(all) {
			t.Errorf("no error matches %s in\n%s", pattern, all)
		}
	}
}

func TestCodeOutsideTheSubsetFailsAtItsLine(t *testing.T) {
	source, err := front.Load(".", "./testdata/outside")
	if err != nil {
		t.Fatal(err)
	}
	var problems []string
	for _, name := range source.Root.Types.Scope().Names() {
		if algorithm := source.Algorithm(name); algorithm != nil {
			_, err := source.Compile(algorithm, ir.Features{})
			problems = append(problems, fmt.Sprint(err))
		}
	}
	expectErrors(t, "testdata/outside/outside.go", problems)
}

func TestProductsThatGoMayFuseAreRefused(t *testing.T) {
	_, err := front.Load(".", "./testdata/products")
	expectErrors(t, "testdata/products/products.go", strings.Split(fmt.Sprint(err), "\n"))
}

func Example() {
	source, err := front.Load(".", "./testdata/formula")
	if err != nil {
		panic(err)
	}
	program, err := source.Compile(source.Algorithm("Ramp"), ir.Features{Fused: true})
	fmt.Println(program.Hot[0].Op == ir.FMA, program.Full[0].Op == ir.Select, err)
	// Output: true true <nil>
}
