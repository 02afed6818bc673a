//go:build (linux || darwin) && (amd64 || arm64) && !nodlopen

package mpfr

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/ebitengine/purego"
)

func TestAppleSiliconsHomebrewIsSearched(t *testing.T) {
	if got := places("darwin", "libmpfr", "6"); got[0] != "libmpfr.6.dylib" || !slices.Contains(got, "/opt/homebrew/lib/libmpfr.6.dylib") {
		t.Error(got)
	}
}

func TestALibraryIsFoundUnderHomebrewsPrefix(t *testing.T) {
	if runtime.GOOS != "linux" || Available() != nil {
		t.Skip("needs MPFR on Linux, where a process can tell the path of a library")
	}
	mappings, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		t.Fatal(err)
	}
	words := bytes.Fields(mappings)
	installed := words[slices.IndexFunc(words, func(word []byte) bool { return bytes.Contains(word, []byte("/libmpfr.so")) })]
	prefix := t.TempDir()
	if err := os.Mkdir(filepath.Join(prefix, "lib"), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(string(installed), filepath.Join(prefix, "lib", "libbrewed.so.6")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOMEBREW_PREFIX", prefix)
	if _, err := openLibrary("libbrewed", "6"); err != nil {
		t.Error(err)
	}
}

func growStack(depth int) byte {
	var frame [1 << 10]byte
	if depth > 0 {
		frame[depth%len(frame)] = growStack(depth - 1)
	}
	return frame[depth/2%len(frame)]
}

func TestNumbersStayPutWhileTheStackMoves(t *testing.T) {
	function := purego.NewCallback(func(n *number) int {
		limbs := n.limbs
		growStack(1000)
		n.exponent, *limbs = 7, 9
		return 0
	})
	var limb uint64
	numbers := []number{{limbs: &limb}}
	invoke(function, numbers)
	if numbers[0].exponent != 7 || limb != 9 {
		t.Errorf("the function wrote 7 and 9, but the number has %d and %d", numbers[0].exponent, limb)
	}
}
