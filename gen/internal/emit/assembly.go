package emit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/gen/internal/x86"
	"github.com/mthintrin/mthintrin/internal/isa"
)

const (
	includes   = "#include \"textflag.h\"\n#include \"splat.h\"\n\n"
	codeHeader = "//go:build !purego\n\n" + includes
	dataHeader = "//go:build (amd64 || arm64) && !purego\n\n" + includes

	macros = `#define SPLAT8(s, at, v) DATA s+(at)(SB)/8, $v
#define PAIR(s, at, a, b) SPLAT8(s, at, a); SPLAT8(s, at+8, b)
#define SPLAT16(s, at, v) PAIR(s, at, v, v)
#define SPLAT32(s, at, v) PAIR(s, at, v, v); PAIR(s, at+16, v, v)
`
)

var architectures = []string{"amd64", "arm64"}

// addAssembly adds package asm: a file for each function and level, one for
// each level's shared routines, and one for each table.
func (files Files) addAssembly(p *build.Project, genDir string) error {
	texts := map[string]*string{}
	add := func(stem string, level isa.Level, text string) {
		path := fmt.Sprintf("asm/%s_%s_%s.s", stem, level, level.Arch())
		if texts[path] == nil {
			texts[path] = new(codeHeader)
		}
		*texts[path] += text
	}
	declarations, haveSteps := map[string]string{}, map[string]bool{}
	for _, k := range p.Kernels {
		if k.Code == nil {
			continue
		}
		add(k.Op.Name, k.Level, "// "+describe(k)+"\n"+k.Code.Text)
		declarations[k.Level.Arch()] += declare(k)
		for _, table := range k.Code.Tables {
			files["asm/table_"+strings.ToLower(table.Name)+".s"] = dataHeader + data(mach.TableSymbol(table), mach.TableWords(table))
		}
		if key := k.Level.String() + k.Code.Layout.Name(); !haveSteps[key] {
			haveSteps[key] = true
			name, text, err := build.TargetOf(k.Level).Steps(k.Code.Layout)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			add("steps", k.Level, text)
			declarations[k.Level.Arch()] += fmt.Sprintf("\n// Only kernels call this, in a convention of their own.\nfunc %s()\n", name)
		}
	}
	if err := x86.EncodeFMA4(genDir, slices.Collect(maps.Values(texts))); err != nil {
		return err
	}
	for path, text := range texts {
		files[path] = strings.TrimSuffix(*text, "\n")
	}
	for _, arch := range architectures {
		files["asm/kernels_"+arch+".go"] = "//go:build !purego\n\npackage asm\n\nimport \"" + module + "/internal/abi\"\n" + declarations[arch]
	}
	files["asm/doc.go"] = "// Package asm holds the generated vector kernels. It is not public API.\npackage asm\n"
	files["asm/splat.h"] = macros
	files["asm/lanemasks.s"] = dataHeader + data(mach.LaneMasks(32), mach.LaneMaskWords(32)) + data(mach.LaneMasks(64), mach.LaneMaskWords(64))
	return nil
}

func describe(k *build.Kernel) string {
	c := k.Code
	if c.Copies == 0 {
		return fmt.Sprintf("%s: %d lanes, no main loop; a body of %d instructions, %d of them spills.", k.Cell, c.Layout.Lanes(), c.Instructions, c.Spills)
	}
	return fmt.Sprintf("%s: %d x %d lanes in a main loop of %d instructions, %d of them spills.", k.Cell, c.Copies, c.Layout.Lanes(), c.Instructions, c.Spills)
}

func declare(k *build.Kernel) string {
	var arguments, results []string
	for i, typ := range k.Op.Signature.Arguments(k.Op.Elem) {
		arguments = append(arguments, fmt.Sprintf("x%d %s", i, typ))
	}
	for i := range k.Op.Signature.Results() {
		results = append(results, fmt.Sprintf("y%d %s", i, k.Op.Elem))
	}
	return fmt.Sprintf(`
// %[1]s runs impl.%[2]s over a job.
//
//go:noescape
func %[1]s(job *abi.Job)

// %[1]sScalar runs impl.%[2]s on one element.
func %[1]sScalar(%[3]s) (%[4]s, rare bool)
`, k.Cell, k.Algorithm, strings.Join(arguments, ", "), strings.Join(results, ", "))
}

func data(symbol string, words []uint64) string {
	return mach.Data(symbol, 0, words) + fmt.Sprintf("GLOBL %s(SB), RODATA|NOPTR, $%d\n", symbol, 8*len(words))
}
