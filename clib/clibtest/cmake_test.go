package clibtest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCMakeTargetWinsOverLibmvec(t *testing.T) {
	begin(t)
	// The package finds its files from its own place, so it may move.
	prefix := filepath.Join(t.TempDir(), "moved here")
	check(t, os.Rename(install(t), prefix))
	lists := firstListing(t, "c.md", "cmake")
	const libraries = "mthintrin::mthintrin m)"
	contains(t, lists, libraries)
	linking := func(others string) string { return strings.Replace(lists, libraries, others+")", 1) }
	for name, lists := range map[string]string{
		"as in the manual": lists,
		"after m":          linking("m mthintrin::mthintrin"),
		"as needed":        linking("m mthintrin::mthintrin") + `set(CMAKE_EXE_LINKER_FLAGS "-Wl,--as-needed")`,
		"through a library": linking("m") + `add_library(between INTERFACE)
			target_link_libraries(between INTERFACE mthintrin::mthintrin)
			target_link_libraries(loops PRIVATE between)`,
		"through a static library": linking("m") + `add_library(between STATIC first.c)
			target_link_libraries(between PRIVATE m mthintrin::mthintrin)
			target_link_libraries(loops PRIVATE between)`,
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, prefix)
			contains(t, p.buildWithCMake(t, lists, "loops").stderr, "\n  sin ")
		})
	}
}

func TestCMakePackageKnowsItsVersion(t *testing.T) {
	begin(t)
	p := newProject(t, install(t))
	version := strings.TrimSpace(p.try(t, "pkg-config --modversion mthintrin").stdout)
	for request, served := range map[string]bool{
		"0.1": true, version + " EXACT": true, "0.0.1...<99": true, "0.0.1..." + version: true,
		"0.0.1 EXACT": false, "0.99": false, "99": false, "0.0.1...<" + version: false,
	} {
		p.write(t, "CMakeLists.txt", fmt.Sprintf("cmake_minimum_required(VERSION 3.19)\nproject(p NONE)\nfind_package(mthintrin %s CONFIG REQUIRED)\n", request))
		if o := p.try(t, "rm -rf build && cmake -B build"); (o.status == 0) != served {
			t.Errorf("a request for %s ends with status %d\n%s", request, o.status, o.stderr)
		}
	}
}

func TestCMakePackageKnowsItsArchitecture(t *testing.T) {
	begin(t)
	p := newProject(t, install(t))
	p.write(t, "CMakeLists.txt", "cmake_minimum_required(VERSION 3.13)\nproject(p NONE)\nfind_package(mthintrin CONFIG REQUIRED)\n")
	for processor, served := range map[string]bool{"x86_64": true, "aarch64": false} {
		o := p.try(t, "rm -rf build && cmake -B build -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="+processor)
		if (o.status == 0) != served {
			t.Errorf("a project for %s ends with status %d\n%s", processor, o.status, o.stderr)
		}
	}
}
