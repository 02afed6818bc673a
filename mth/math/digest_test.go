package math_test

import (
	"encoding/binary"
	"flag"
	"fmt"
	"hash/fnv"
	gomath "math"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the committed digests")

// TestBitsAreTheSameOnEveryTarget compares a digest of each function's results with the
// committed one. scripts/test-portable runs it on other targets.
func TestBitsAreTheSameOnEveryTarget(t *testing.T) {
	const path = "testdata/digests.txt"
	var lines []string
	for _, f := range functions {
		digest := fnv.New64a()
		for _, p := range allPairs {
			digest.Write(binary.BigEndian.AppendUint64(nil, gomath.Float64bits(f.ours(p[0], p[1]))))
		}
		lines = append(lines, fmt.Sprintf("%016x %s", digest.Sum64(), f.name))
	}
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	committed, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range lines {
		if !strings.Contains(string(committed), line) {
			t.Errorf("%s lacks the line %q", path, line)
		}
	}
}
