package clibtest

import (
	"debug/elf"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestExportsAreExactlyTheLists(t *testing.T) {
	beginAnywhere(t)
	lists := os.Getenv("MTH_ABI")
	if lists == "" {
		t.Skip("MTH_ABI does not name a folder with the lists of names")
	}
	patterns := map[string]string{"pgmath-symbols.txt": `\S+`, "libmvec-symbols-versioned.txt": `\S+`, "clang-veclib-symbols.txt": `__svml_\w+`}
	if onAArch64() {
		patterns = map[string]string{"libmvec-aarch64-symbols.txt": `\S+`}
	}
	got := exports(t)
	// TestHeaderDeclaresTheExports accounts for these.
	maps.DeleteFunc(got, func(name, _ string) bool { return call{name: name}.inHeader() })
	for list, pattern := range patterns {
		text, err := os.ReadFile(filepath.Join(lists, list))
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
	beginAnywhere(t)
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
	if segments := run(t, "readelf", "-lW", compile(t, "gcc testdata/header.c", archive())).stdout; strings.Contains(segments, " RWE ") {
		t.Errorf("the archive makes the stack executable:\n%s", segments)
	}
}

func TestEveryRoutineHasUnwindInformation(t *testing.T) {
	beginAnywhere(t)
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

// checkMarks demands a note of the library and of each object: one without it would
// take the mark from a program that links the archive.
func checkMarks(t *testing.T, mark string) {
	contains(t, run(t, "readelf", "--notes", shared()).stdout, mark)
	notes := run(t, "readelf", "--notes", archive()).stdout
	if objects, marked := strings.Count(notes, "File: "), strings.Count(notes, mark); objects == 0 || marked != objects {
		t.Errorf("%d of %d objects are marked", marked, objects)
	}
}
