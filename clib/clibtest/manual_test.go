package clibtest

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// fromManual returns the first group of each match in a page of docs/, and fails if there is none.
func fromManual(t *testing.T, page, pattern string) (found []string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("../../docs", page))
	check(t, err)
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1) {
		found = append(found, match[1])
	}
	if found == nil {
		t.Fatalf("%s has nothing that matches %s", page, pattern)
	}
	return found
}

// firstListing returns a page's first block of code in a language.
func firstListing(t *testing.T, page, language string) string {
	return fromManual(t, page, "(?s)```"+language+"\n(.*?)```")[0]
}

// commandsFor returns the lines of a page that run a compiler on a source of this name.
func commandsFor(t *testing.T, page, compiler, source string) []string {
	return fromManual(t, page, `(?m)^(`+regexp.QuoteMeta(compiler)+` -.* `+source+`\..*)`)
}

// project is a user's folder, with the manual's sources, and the library installed for it.
type project struct{ dir, prefix string }

func newProject(t *testing.T, prefix string) project {
	p := project{t.TempDir(), prefix}
	for _, extension := range []string{".c", ".f90"} {
		run(t, "cp", "testdata/mixed"+extension, filepath.Join(p.dir, "loops"+extension))
	}
	p.write(t, "first.c", firstListing(t, "c.md", "c"))
	p.write(t, "first.cpp", firstListing(t, "c.md", "cpp"))
	p.write(t, "first.f90", firstListing(t, "fortran.md", "fortran"))
	return p
}

func (p project) write(t *testing.T, name, text string) {
	writeFile(t, filepath.Join(p.dir, name), text)
}

// try runs a line of shell with the variables that the manual exports.
func (p project) try(t *testing.T, line string) outcome {
	t.Helper()
	return attempt(t, p.dir, "PKG_CONFIG_PATH="+filepath.Join(p.prefix, "lib/pkgconfig"), "CMAKE_PREFIX_PATH="+p.prefix, "sh", "-c", line)
}

func (p project) must(t *testing.T, line string) {
	t.Helper()
	if o := p.try(t, line); o.status != 0 {
		t.Fatalf("%s: status %d\n%.2000s%.2000s", line, o.status, o.stdout, o.stderr)
	}
}

// follow runs a compiler's command of the manual, and then the program, whose calls are counted.
func (p project) follow(t *testing.T, command string) outcome {
	t.Helper()
	name, rest, _ := strings.Cut(command, " ")
	p.must(t, strings.Join(append(compilerFor(strings.Replace(name, "clang", "clang-19", 1)), rest), " "))
	return run(t, "LD_LIBRARY_PATH="+filepath.Join(p.prefix, "lib"), "MTH_I_STATS=1", filepath.Join(p.dir, "a.out"))
}

// buildWithCMake does the same for a CMakeLists.txt. CMake tells the program where the library is.
func (p project) buildWithCMake(t *testing.T, lists, program string) outcome {
	t.Helper()
	p.write(t, "CMakeLists.txt", lists)
	p.must(t, "cmake -B build && cmake --build build")
	return run(t, "MTH_I_STATS=1", filepath.Join(p.dir, "build", program))
}

// Each recipe must build a loop that reaches the library and is right.
func TestLoopsOfTheManual(t *testing.T) {
	beginAnywhere(t)
	page, compilers := "c.md", []string{"gcc", "gfortran", "clang"}
	if onAArch64() {
		page, compilers = "c-aarch64.md", []string{"gcc"}
	} else if bestLevel() < isa.AVX2 {
		t.Skip("the recipes are for x86-64-v3, which this CPU lacks")
	}
	p := newProject(t, install(t))
	for _, compiler := range compilers {
		for _, command := range commandsFor(t, page, compiler, "loops") {
			contains(t, p.follow(t, command).stderr, "\n  sin ")
		}
	}
}

func TestFirstProgramsOfTheManual(t *testing.T) {
	begin(t)
	p := newProject(t, install(t))
	checkOutput := func(how string, o outcome) {
		if o.stdout != "3 1024\n" {
			t.Errorf("%s: the program prints %q", how, o.stdout)
		}
		contains(t, o.stderr, count("exp2", 1), count("log2", 1))
	}
	for _, command := range slices.Concat(
		commandsFor(t, "c.md", "gcc", "first"), commandsFor(t, "c.md", "g++", "first"), commandsFor(t, "fortran.md", "gfortran", "first"),
	) {
		checkOutput(command, p.follow(t, command))
	}
	checkOutput("CMake", p.buildWithCMake(t, firstListing(t, "fortran.md", "cmake"), "first"))
}
