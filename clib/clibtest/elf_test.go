package clibtest

import (
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestExportsAreExactlyTheLists(t *testing.T) {
	begin(t)
	lists := os.Getenv("MTH_ABI")
	if lists == "" {
		t.Skip("MTH_ABI does not name a folder with the lists of names")
	}
	got := exports(t)
	for path, pattern := range map[string]string{
		filepath.Join(lists, "pgmath-symbols.txt"):            `\S+`,
		filepath.Join(lists, "libmvec-symbols-versioned.txt"): `\S+`,
		filepath.Join(lists, "clang-veclib-symbols.txt"):      `__svml_\w+`,
		filepath.Join(built, "mthintrin.h"):                   `\bmth_[a-z0-9_]+_f(32|64)\b`,
	} {
		text, err := os.ReadFile(path)
		check(t, err)
		for _, symbol := range regexp.MustCompile(pattern).FindAllString(string(text), -1) {
			name, want, _ := strings.Cut(symbol, "@@")
			if version, exported := got[name]; !exported || version != want {
				t.Errorf("%s: exported %t, with version %q", symbol, exported, version)
			}
			delete(got, name)
		}
	}
	if len(got) > 0 {
		t.Errorf("exports that no list has: %v", got)
	}
}

func TestLibraryAsksLittleOfTheLoader(t *testing.T) {
	begin(t)
	file := openELF(t, shared())
	needed, err := file.ImportedLibraries()
	check(t, err)
	if !slices.Equal(needed, []string{"libc.so.6"}) {
		t.Errorf("needs %v", needed)
	}
	if !slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_GNU_STACK && p.Flags&elf.PF_X == 0 }) {
		t.Error("the stack is executable")
	}
	if strings.Contains(run(t, "readelf", "--dynamic", shared()).stdout, "TEXTREL") {
		t.Error("the text has relocations")
	}
	// The shared library is linked with -z noexecstack, which a user of the archive may lack.
	if segments := run(t, "readelf", "-lW", compile(t, "gcc testdata/modes.c", archive())).stdout; strings.Contains(segments, " RWE ") {
		t.Errorf("the archive makes the stack executable:\n%s", segments)
	}
}

func TestEveryRoutineHasUnwindInformation(t *testing.T) {
	begin(t)
	frames := map[string]bool{}
	for _, span := range regexp.MustCompile(`pc=\S+`).FindAllString(run(t, "readelf", "--debug-dump=frames", shared()).stdout, -1) {
		frames[span] = true
	}
	symbols, err := openELF(t, shared()).Symbols()
	check(t, err)
	for _, s := range symbols {
		if elf.ST_TYPE(s.Info) == elf.STT_FUNC && s.Size > 0 && !frames[fmt.Sprintf("pc=%016x..%016x", s.Value, s.Value+s.Size)] {
			t.Errorf("%s has none", s.Name)
		}
	}
}

func TestDebuggerFindsMainFromEveryInstruction(t *testing.T) {
	begin(t)
	for _, c := range []struct{ source, start, variable, passes string }{
		{"modes.c", "__pd_exp_2", "MTH_I_STATS=0", "_body ()"},
		{"modes.c", "__pd_exp_2", "MTH_I_STATS=1", "detour_x ()"},
		{"header.c", "mth_precise_sin_f64", "MTH_I_STATS=0", "_loop ()"},
	} {
		const steps = 200
		script := filepath.Join(t.TempDir(), "script")
		commands := fmt.Sprintf("start\ntbreak *%s\ncontinue\n%s", c.start, strings.Repeat("stepi\nbacktrace -1\n", steps))
		check(t, os.WriteFile(script, []byte(commands), 0o666))
		o := run(t, c.variable, "gdb", "-nx", "-batch", "-x", script, compile(t, "gcc -Wl,-z,now testdata/"+c.source, linkShared()...))
		contains(t, o.stdout, c.passes)
		if found := regexp.MustCompile(`(?m)^#\d+ .* main \(\)`).FindAllString(o.stdout, -1); len(found) != steps {
			t.Errorf("%d of %d backtraces from %s reach main", len(found), steps, c.start)
		}
	}
}
