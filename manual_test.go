package mthintrin_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	goBlock = regexp.MustCompile("(?ms)^```go\n(.*?)^```")
	// printed finds what an example says that it prints.
	printed = regexp.MustCompile(`(?m)fmt\.Print.*\) +// (.*)$`)
	imports = regexp.MustCompile(`(?m)^import ".*"$`)
	// excerpt finds a block that names, after its language, the file that it quotes.
	excerpt = regexp.MustCompile("(?ms)^```\\w+ (\\S+)\n(.*?)^```")
	// link finds the path and the anchor of a link within the repository.
	link    = regexp.MustCompile(`\]\(([\w./-]*)(?:#([^)]+))?\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	// notInAnchor finds what GitHub drops from a heading to make its anchor.
	notInAnchor = regexp.MustCompile(`[^\w -]`)
	quotedCode  = regexp.MustCompile("(?s)```.*?```|`[^`]*`")
)

// TestManualExamples runs every Go example of the README and the manual. All but
// whole programs go into one test file, after the names that they take for granted.
// A block that cannot run alone, such as a new file of impl, is marked "Go" and not "go".
func TestManualExamples(t *testing.T) {
	if testing.Short() {
		t.Skip("builds programs")
	}
	pages, _ := filepath.Glob("docs/*.md")
	source, said := readFile(t, "testdata/manual/prelude.go.txt"), ""
	for _, page := range append(pages, "README.md") {
		for _, match := range goBlock.FindAllStringSubmatch(readFile(t, page), -1) {
			switch code := match[1]; {
			case strings.HasPrefix(code, "package main"):
				runExample(t, "run", "main.go", code, code)
			case strings.HasPrefix(code, "func Test"):
				source += code
			default:
				source += fmt.Sprintf("\nfunc TestAt%d(t *testing.T) {\n%s}\n", len(source), imports.ReplaceAllString(code, ""))
				said += code
			}
		}
	}
	if !printed.MatchString(said) {
		t.Fatal("found no example that prints")
	}
	runExample(t, "test", "manual_test.go", source, said, "-v", "-vet=off")
}

func TestManualQuotesItsSources(t *testing.T) {
	excerpts := excerpt.FindAllStringSubmatch(readFile(t, "docs/walkthrough.md"), -1)
	if len(excerpts) == 0 {
		t.Fatal("found no excerpt")
	}
	for _, match := range excerpts {
		path, quoted := match[1], match[2]
		source := readFile(t, path)
		for paragraph := range strings.SplitSeq(quoted, "\n\n") {
			if !strings.Contains(source, paragraph) {
				t.Errorf("docs/walkthrough.md quotes this, but %s no longer has it:\n%s", path, paragraph)
			}
		}
	}
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	for _, page := range append(pages, "README.md", "CHANGELOG.md") {
		prose := quotedCode.ReplaceAllString(readFile(t, page), "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchorsOf(readFile(t, target)), anchor) {
				t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
			}
		}
	}
}

func anchorsOf(page string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func runExample(t *testing.T, verb, name, source, said string, flags ...string) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{name: source, "hard.txt": "0x1.921fb6p+0\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	output, err := exec.Command("go", append([]string{verb, filepath.Join(dir, name)}, flags...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, want := range printed.FindAllStringSubmatch(said, -1) {
		if !strings.Contains(string(output), want[1]+"\n") {
			t.Errorf("%s: the output lacks that:\n%s", want[0], output)
		}
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
