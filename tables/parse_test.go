package tables_test

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

const declaration = `MTHFUNC(cos, Cos, unary, bymode, scalar|to, "the cosine")` + "\n"

func row(typ, level, cell string) string {
	return fmt.Sprintf("MTHINTRIN(cos, %s, %s, F_%s, R_%[3]s, P_%[3]s, __math_dispatch_error)\n", typ, level, cell)
}

func complete() string {
	text := declaration
	for level := range isa.NumLevels {
		for _, typ := range new(tables.Function).Types(level) {
			text += row(typ.String(), level.String(), level.String())
		}
	}
	return text
}

func load(text string) ([]*tables.Function, error) {
	return tables.Load(fstest.MapFS{"cos.tbl": {Data: []byte(text)}})
}

func cells(t *testing.T, text string) (all []tables.Cell) {
	t.Helper()
	functions, err := load(text)
	if err != nil {
		t.Fatal(err)
	}
	for level := range isa.NumLevels {
		for _, typ := range new(tables.Function).Types(level) {
			all = append(all, functions[0].Rows[typ.Elem][level][typ.Shape].Cells[:]...)
		}
	}
	return all
}

func TestLayoutDoesNotMatter(t *testing.T) {
	clean := complete()
	rows := strings.TrimPrefix(clean, declaration)
	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"one line":        strings.ReplaceAll(clean, "\n", " "),
		"no padding":      strings.NewReplacer(", ", ",", "\n", "").Replace(clean),
		"much padding":    strings.NewReplacer(",", " \t,\n\t", "(", " ( ", ")", "\f )\n\n").Replace(clean),
		"byte order mark": "\ufeff" + clean,
		"comments":        "/*\n * # not // code: MTHINTRIN(a, it's \"π\n */" + strings.ReplaceAll(clean, "\n", " /* x */ // y\n") + "/**/",
		"inner comments":  strings.ReplaceAll(clean, ", ", ",/* , */"),
		"rows first":      rows + declaration,
	} {
		if !reflect.DeepEqual(cells(t, text), cells(t, clean)) {
			t.Errorf("%s changes the rows", name)
		}
	}
}

func TestRowForTheLevelBeatsAny(t *testing.T) {
	text := strings.Replace(complete(), row("ds", "avx", "avx"), row("ds", "any", "generic"), 1)
	functions, err := load(text)
	if err != nil {
		t.Fatal(err)
	}
	for level, want := range map[isa.Level]string{isa.AVX: "F_generic", isa.AVX2: "F_avx2"} {
		if got := functions[0].Rows[isa.Float64][level][isa.Scalar].Cells[isa.Fast].String(); got != want {
			t.Errorf("at %s: %s, want %s", level, got, want)
		}
	}
}

var broken = []struct{ text, want string }{
	{complete() + row("ss", "generic", "generic"), `cos.tbl:84: duplicate of the row at cos.tbl:2`},
	{strings.Replace(complete(), row("dv4m", "avx2", "avx2"), "", 1), `cos.tbl:1: cos has no row for type dv4m at level avx2`},
	{strings.Replace(complete(), row("ss", "em64t", "em64t"), row("ss", "em64t", "sse4"), 1), `cos.tbl:8: kernel F_sse4 is above level em64t`},
	{strings.Replace(complete(), row("ss", "avx2", "avx2"), row("ss", "avx2", "avxfma4"), 1), `F_avxfma4 is above level avx2`},
	{strings.Replace(complete(), row("ss", "neon", "neon"), row("ss", "neon", "em64t"), 1), `F_em64t is above level neon`},
	{declaration + row("dv8", "avx2", "avx2"), `cos.tbl:2: level avx2 has no type dv8`},
	{declaration + "\r\n" + row("dv3", "avx2", "avx2"), `cos.tbl:3: unknown type "dv3"`},
	{declaration + row("ss", "avx3", "avx2"), `cos.tbl:2: unknown level "avx3"`},
	{declaration + row("ss", "avx2", "avx3"), `cos.tbl:2: kernel "F_avx3" is not of the form Algorithm_level`},
	{row("ss", "avx2", "avx2"), `cos.tbl:1: unknown function cos`},
	{declaration + row("zs", "avx2", "avx2"), `cos.tbl:2: unknown function cos: no MTHFUNC declares it for type zs`},
	{complete() + strings.Replace(declaration, "scalar", "complex", 1), `cos.tbl:84: cos has no row for type cs at level generic`},
	{strings.Replace(declaration, "scalar", "complex|half", 1), `cos.tbl:1: cos is already of the family complex`},
	{strings.Replace(declaration, "unary", "toreal", 1), `cos.tbl:1: the family real has no signature toreal`},
	{declaration + declaration, `cos.tbl:2: cos is already declared at cos.tbl:1`},
	{strings.Replace(complete(), "__math_dispatch_error", "abort", 1), `cos.tbl:2: the last column is "abort"`},
	{declaration + "MTHINTRIN(cos, ss, avx, F_avx)", `cos.tbl:2: found ")" where ',' and the relaxed kernel should be`},
	{declaration + "MTHINTRIN(cos, ss", `cos.tbl:2: found the end of the file`},
	{declaration + "/* never closed", `comment not terminated`},
	{declaration + "#define X", `cos.tbl:2: found "#" where MTHINTRIN or MTHFUNC should start`},
	{strings.Replace(declaration, "unary", "nullary", 1), `the signature is "nullary", and must be one of`},
	{strings.Replace(declaration, "bymode", "ulp0", 1), `the accuracy is "ulp0", and must be bymode, exact or a bound such as ulp4`},
	{strings.Replace(declaration, "to", "from", 1), `unknown form "from"`},
	{"", `cos.tbl:1: the table has no MTHFUNC and no MTHINTRIN`},
	{"\n// " + declaration, `cos.tbl:1: the table has no MTHFUNC and no MTHINTRIN`},
	{"\xff\xfeM\x00T\x00", `invalid UTF-8`},
	{strings.Repeat(" ", tables.MaxFileSize+1), `at most 4194304 bytes`},
}

func TestErrorsNameTheCauseAndTheLine(t *testing.T) {
	for _, c := range broken {
		if _, err := load(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("error %v, want %s", err, c.want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(complete())
	for _, c := range broken[:len(broken)-1] {
		f.Add(c.text)
	}
	positioned := regexp.MustCompile(`^cos\.tbl:[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, text string) {
		functions, err := load(text)
		if err != nil && !positioned.MatchString(err.Error()) {
			t.Errorf("the error has no position: %v", err)
		}
		for _, function := range functions {
			if function.Rows[function.Elems()[0]][isa.AVX512][isa.V512] == nil {
				t.Errorf("accepted %s with a row missing", function.Name)
			}
		}
	})
}

func ExampleParse() {
	file, err := tables.Parse("cos.tbl", strings.NewReader(
		"MTHINTRIN(cos, dv4m, avx2, CosFast64_avx2, CosRelaxed64_avx2, CosPrecise64_avx2, __math_dispatch_error)"))
	fmt.Println(file.Rows[0].Type, file.Rows[0].Level, file.Rows[0].Cells[isa.Precise].Algorithm, err)
	// Output: dv4m avx2 CosPrecise64 <nil>
}
