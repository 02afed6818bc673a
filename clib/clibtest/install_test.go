package clibtest

import (
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const soname = "libmthintrin.so.0"

// makeCommand is make at the root, with the variables of the make that runs the tests.
func makeCommand(words ...string) []string {
	return slices.Concat([]string{"make", "-C", "../..", "BUILD=" + built, "CC=" + compiler}, words)
}

func runMake(t *testing.T, words ...string) outcome {
	t.Helper()
	return run(t, makeCommand(words...)...)
}

// install runs `make install` into a new folder, and returns that.
func install(t *testing.T) string {
	prefix := t.TempDir()
	runMake(t, "install", "PREFIX="+prefix)
	return prefix
}

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	check(t, os.WriteFile(path, []byte(text), 0o777))
	return path
}

func neededBy(t *testing.T, program string) []string {
	needed, err := openELF(t, program).ImportedLibraries()
	check(t, err)
	return needed
}

func TestInstalledHeaderAndLibraries(t *testing.T) {
	begin(t)
	prefix := install(t)
	flags := func(options ...string) []string {
		command := []string{"PKG_CONFIG_PATH=" + filepath.Join(prefix, "lib/pkgconfig"), "pkg-config", "--cflags", "--libs", "mthintrin"}
		return strings.Fields(run(t, append(command, options...)...).stdout)
	}
	for compiler, flags := range map[string][]string{
		"gcc -std=c89": flags(), "clang-19 -std=c17": flags(), "clang-19 -x c++": flags(), "gcc -static": flags("--static"),
	} {
		program := filepath.Join(prefix, "program")
		run(t, slices.Concat(strings.Fields(compiler+" -Wall -Wextra -pedantic -Werror testdata/header.c -o"), []string{program}, flags)...)
		run(t, "LD_LIBRARY_PATH="+filepath.Join(prefix, "lib"), program)
	}
}

func TestPkgConfigKeepsAnyPrefix(t *testing.T) {
	begin(t)
	prefix := filepath.Join(t.TempDir(), "R&D #2")
	runMake(t, "install", "PREFIX="+prefix)
	// make and CMake read the flags as a shell does.
	newProject(t, prefix).must(t, `eval "gcc first.c $(pkg-config --cflags --libs mthintrin)"`)
}

func TestEveryoneMayReadWhatIsInstalled(t *testing.T) {
	begin(t)
	prefix := filepath.Join(t.TempDir(), "prefix")
	run(t, slices.Concat([]string{"sh", "-c", `umask 077 && exec "$@"`, "sh"}, makeCommand("install", "PREFIX="+prefix))...)
	if private := run(t, "find", prefix, "!", "-perm", "-o=r").stdout; private != "" {
		t.Errorf("only their owner may read:\n%s", private)
	}
}

func TestPkgConfigServesTheLoopsOfASharedLibrary(t *testing.T) {
	begin(t)
	p := newProject(t, install(t))
	const libraries = " $(pkg-config --libs mthintrin) -lm"
	p.write(t, "main.c", "int loops(void);\nint main(void) { return loops(); }\n")
	p.must(t, "gcc -O3 -ffast-math -fPIC -shared -Dmain=loops loops.c -o libloops.so"+libraries)
	contains(t, p.follow(t, `gcc -Wl,--as-needed main.c "$PWD/libloops.so"`+libraries).stderr, "\n  sin ")
}

func TestProgramsNeedTheVersionedSoname(t *testing.T) {
	beginAnywhere(t)
	lib := filepath.Join(install(t), "lib")
	program := compile(t, "gcc testdata/header.c", "-L"+lib, "-lmthintrin")
	if needed := neededBy(t, program); !slices.Contains(needed, soname) {
		t.Errorf("the program needs %v", needed)
	}
	// A system without the development files has only the versioned names.
	check(t, os.Remove(filepath.Join(lib, "libmthintrin.so")))
	run(t, "LD_LIBRARY_PATH="+lib, program)
}

func TestProgramsThatNeedTheUnversionedSonameStillRun(t *testing.T) {
	begin(t)
	prefix := t.TempDir()
	lib := filepath.Join(prefix, "lib")
	check(t, os.Mkdir(lib, 0o777))
	// The stand-in for the library that they were linked with computes nothing.
	source := writeFile(t, filepath.Join(prefix, "earlier.c"), "void _ZGVbN2v_sin(void) { __builtin_trap(); }\n")
	versions := writeFile(t, filepath.Join(prefix, "earlier.map"), "GLIBC_2.22 { _ZGVbN2v_sin; };\n")
	run(t, "gcc", "-shared", "-fPIC", source, "-Wl,-soname,libmthintrin.so,--version-script,"+versions, "-o", filepath.Join(lib, "libmthintrin.so"))
	program := compile(t, "gcc -O3 -ffast-math testdata/mixed.c", "-L"+lib, "-Wl,-rpath,"+lib, "-lmthintrin", "-lm")
	if needed := neededBy(t, program); !slices.Contains(needed, "libmthintrin.so") {
		t.Fatalf("the program needs %v", needed)
	}

	runMake(t, "install", "PREFIX="+prefix)
	// Under both names the loader must map one copy, and so give one report.
	for _, preloaded := range []string{"", filepath.Join(lib, soname)} {
		report := run(t, "LD_PRELOAD="+preloaded, "MTH_I_STATS=1", program).stderr
		if !strings.Contains(report, "\n  sin ") || strings.Count(report, "mthintrin:") != 1 {
			t.Errorf("with %q preloaded, the report is:\n%s", preloaded, report)
		}
	}
}

func TestAnotherCompilerRebuildsEveryObject(t *testing.T) {
	beginAnywhere(t)
	dir := t.TempDir()
	copied := filepath.Join(dir, "build")
	run(t, "cp", "-a", built, copied)
	if o := runMake(t, "clib", "BUILD="+copied); strings.Contains(o.stdout, " -o ") {
		t.Fatalf("the same compiler rebuilds:\n%s", o.stdout)
	}

	target := map[elf.Machine]string{elf.EM_X86_64: "x86_64", elf.EM_AARCH64: "aarch64"}[machineOf(shared())]
	other := writeFile(t, filepath.Join(dir, "other-cc"), fmt.Sprintf(`#!/bin/sh
[ "$1" = -dumpmachine ] && exec echo %s-linux-gnu
while [ "$1" != -o ]; do shift; done
echo other >"$2"
`, target))
	runMake(t, "clib", "BUILD="+copied, "CC="+other, "AR=ar")
	members := strings.Count(run(t, "ar", "t", archive()).stdout, "\n")
	if got := run(t, "ar", "p", filepath.Join(copied, "libmthintrin.a")).stdout; got != strings.Repeat("other\n", members) {
		t.Errorf("the archive of %d objects holds %d bytes, some of them from the first compiler", members, len(got))
	}
	if machineOf(filepath.Join(copied, soname)) != elf.EM_NONE {
		t.Error("the shared library is still the first compiler's")
	}
}
