package tables_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/tables"
)

// TestCosHasLibpgmathsRows compares the x86 rows with a list of function, type and level.
func TestCosHasLibpgmathsRows(t *testing.T) {
	dir := os.Getenv("MTH_CASES")
	if dir == "" {
		t.Skip("MTH_CASES is not set")
	}
	list, err := os.ReadFile(filepath.Join(dir, "cos-rows.txt"))
	if err != nil {
		t.Fatal(err)
	}
	want := slices.DeleteFunc(strings.Split(strings.TrimSpace(string(list)), "\n"), func(line string) bool { return strings.HasPrefix(line, "#") })
	all, err := tables.Read(os.DirFS("."))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, row := range all.Rows {
		if row.Function == "cos" && row.Level.Arch() == "amd64" {
			got = append(got, "cos "+row.Type.String()+" "+row.Level.String())
		}
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("the table has the rows %q, want %q", got, want)
	}
}
