package toc_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/gen/internal/toc"
)

func TestUntranslatableCodeFailsAtItsLine(t *testing.T) {
	source, err := front.Load(".", "./testdata/small")
	if err != nil {
		t.Fatal(err)
	}
	_, err = toc.NewUnit(source).Add(source.Algorithm("Deferring"))
	if want := regexp.MustCompile(`small\.go:11:2: this statement cannot be translated to C$`); !want.MatchString(fmt.Sprint(err)) {
		t.Errorf("error %v, want %s", err, want)
	}
	if _, err = toc.NewUnit(source).Add(source.Algorithm("Square")); !strings.Contains(fmt.Sprint(err), "complex arithmetic") {
		t.Errorf("error %v, want one about complex arithmetic", err)
	}
}

func Example() {
	source, err := front.Load(".", "./testdata/small")
	if err != nil {
		panic(err)
	}
	unit := toc.NewUnit(source)
	if _, err := unit.Add(source.Algorithm("Distance")); err != nil {
		panic(err)
	}
	file := unit.String()
	fmt.Print(strings.ReplaceAll(file[strings.LastIndex(file, "static "):], "\t", ""))
	// Output:
	// static double small_Distance(double x_1, double y_2) {
	// if ((x_1 < y_2))
	// {
	// return ((double)(y_2 - x_1));
	// }
	// return ((double)(x_1 - y_2));
	// }
}
