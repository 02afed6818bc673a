package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/gen/internal/x86"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// TestConformance generates a project from testdata/probes and compares its
// kernels with Go, so that operations no algorithm uses yet are tested too.
// Levels that this CPU lacks run through $MTH_RUNNER, as in `make test-levels`.
func TestConformance(t *testing.T) {
	o := scratchProject(t)
	probes := readFile(t, "testdata/probes/probes.go")
	writeFile(t, filepath.Join(o.root, "impl/probes.go"), probes)
	writeFile(t, filepath.Join(o.root, "impl/conformance_test.go"), readFile(t, "testdata/probes/conformance_test.go"))
	for _, match := range regexp.MustCompile(`(?m)^func ([A-Z]\w+)64\(`).FindAllStringSubmatch(probes, -1) {
		name := strings.ToLower(match[1])
		writeFile(t, filepath.Join(o.root, "tables", name+".tbl"), fmt.Sprintf(`MTHFUNC(%s, %s, binary, exact, scalar|to, "a probe")`, name, match[1]))
	}
	addOperandProbes(t, o.root)
	o.rows = "all"
	if err := run(o); err != nil {
		t.Fatal(err)
	}
	for _, arch := range []string{"amd64", "arm64"} {
		command(t, o.root, []string{"CGO_ENABLED=0", "GOARCH=" + arch}, "go", "vet", "-trimpath", "-asmdecl", "./asm/halfasm")
	}
	t.Run("GNU", func(t *testing.T) { assembleForC(t, o.root) })
	for level := isa.EM64T; level < isa.NumLevels; level++ {
		t.Run(level.String(), func(t *testing.T) {
			binary := filepath.Join(o.root, level.Arch()+".test")
			env, args := []string{"MTH_TEST_LEVEL=" + level.String()}, []string{binary}
			if slices.Contains(bind.Host().Levels(), level) {
				env = append(env, "MTH_I_ARCH="+level.String())
			} else if runner := os.Getenv("MTH_RUNNER"); runner != "" {
				args = []string{runner, level.String(), binary}
				if level.Widest() == isa.V512 {
					args = append(args, "-noties") // Bochs rounds them away from zero in VCVTPS2PH
				}
			} else {
				t.Skip("this CPU lacks the level, and MTH_RUNNER is not set")
			}
			if _, err := os.Stat(binary); err != nil {
				command(t, o.root, []string{"CGO_ENABLED=0", "GOARCH=" + level.Arch()}, "go", "test", "-c", "-tags", "nodlopen", "-trimpath", "-o", binary, "./impl")
			}
			command(t, o.root, env, args[0], args[1:]...)
		})
	}
}

// addOperandProbes declares them in the family half, which takes any signature.
func addOperandProbes(t *testing.T, root string) {
	probes, list := readFile(t, "testdata/probes/operands.go"), ""
	for _, match := range regexp.MustCompile(`(?m)^func Half(\w+)\(`).FindAllStringSubmatch(probes, -1) {
		name := "half" + strings.ToLower(match[1])
		writeFile(t, filepath.Join(root, "tables", name+".tbl"), fmt.Sprintf(`MTHFUNC(%s, %s, own, exact, half|scalar|to, "a probe")`, name, match[1]))
		list += fmt.Sprintf("%q: halfasm.%[1]s,\n", match[1])
	}
	writeFile(t, filepath.Join(root, "impl/operands.go"), probes)
	writeFile(t, filepath.Join(root, "impl/operands_test.go"), readFile(t, "testdata/probes/operands_test.go"))
	writeFile(t, filepath.Join(root, "impl/list_test.go"), fmt.Sprintf(`package impl_test
import "github.com/mthintrin/mthintrin/asm/halfasm"
var operandProbes = map[string]any{%s}`, list))
}

// assembleForC makes sure that GNU as takes the operand probes at every x86 level.
func assembleForC(t *testing.T, root string) {
	source, err := front.Load(root, "./impl")
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	haveSteps := map[string]bool{}
	for _, name := range source.Root.Types.Scope().Names() {
		for level := isa.EM64T; level <= isa.AVX512 && strings.HasPrefix(name, "Half"); level++ {
			target := x86.Target{Level: level}
			program, err := source.Compile(source.Algorithm(name), target.Features())
			if err != nil {
				t.Fatal(err)
			}
			kernel, err := target.SystemV(name+level.String(), program)
			stepsName, steps, stepsErr := target.SystemVSteps(kernel.Layout)
			if err := errors.Join(err, stepsErr); err != nil {
				t.Fatal(err)
			}
			if text.WriteString(kernel.Text); !haveSteps[stepsName] {
				text.WriteString(steps)
			}
			haveSteps[stepsName] = true
		}
	}
	writeFile(t, filepath.Join(root, "probes.S"), text.String())
	command(t, root, nil, "as", "--fatal-warnings", "-o", "probes.o", "probes.S")
}
