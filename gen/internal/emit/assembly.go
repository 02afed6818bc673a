package emit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/gen/internal/ir"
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

// addAssembly adds the package of each family's kernels: a file for each
// function and level, one for each level's shared routines, and one for each table.
func (files Files) addAssembly(p *build.Project, genDir string) error {
	texts := map[string]*string{}
	for _, f := range families() {
		if err := files.addFamily(f, p.Kernels, texts); err != nil {
			return err
		}
	}
	if err := x86.EncodeFMA4(genDir, slices.Collect(maps.Values(texts))); err != nil {
		return err
	}
	for path, text := range texts {
		files[path] = strings.TrimSuffix(*text, "\n")
	}
	return nil
}

// addFamily leaves the code in texts, since FMA4 is encoded for all files at once.
func (files Files) addFamily(f family, kernels []*build.Kernel, texts map[string]*string) error {
	dir := f.Assembly().Dir() + "/"
	add := func(stem string, level isa.Level, text string) {
		path := fmt.Sprintf("%s%s_%s_%s.s", dir, stem, level, level.Arch())
		if texts[path] == nil {
			texts[path] = new(codeHeader)
		}
		*texts[path] += text
	}
	declarations, haveSteps := map[string]string{}, map[string]bool{}
	for _, k := range kernels {
		if k.Tiles != nil && k.Op.Family == f.Family {
			add(k.Op.Name, k.Level, "// "+describeTiles(k)+"\n"+k.Tiles.Text)
			declarations[k.Level.Arch()] += declareTiles(k)
		}
		if k.Code == nil || k.Op.Family != f.Family {
			continue
		}
		add(k.Op.Name, k.Level, "// "+describe(k)+"\n"+k.Code.Text)
		declarations[k.Level.Arch()] += declare(k)
		for _, table := range k.Code.Tables {
			files[dir+"table_"+strings.ToLower(table.Name)+".s"] = dataHeader + data(mach.TableSymbol(table), mach.TableWords(table))
		}
		if key := k.Level.String() + k.Code.Layout.Name(); !haveSteps[key] {
			haveSteps[key] = true
			name, text, err := build.TargetOf(k.Level).Steps(k.Code.Layout)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			add("steps", k.Level, text)
			declarations[k.Level.Arch()] += declareShared(name)
		}
	}
	for _, level := range []isa.Level{isa.EM64T, isa.NEON} {
		for _, w := range []ir.Width{32, 64} {
			if len(haveSteps) > 0 && declarations[level.Arch()] != "" {
				add("steps", level, build.TargetOf(level).StoreChosen(w))
				declarations[level.Arch()] += declareShared(mach.StoreChosen(w))
			}
		}
	}
	for arch, text := range declarations {
		files[dir+"kernels_"+arch+".go"] = fmt.Sprintf("//go:build !purego\n\npackage %s\n\nimport \"%s/internal/abi\"\n%s", f.Assembly().Name(), module, text)
	}
	files[dir+"doc.go"] = fmt.Sprintf("// Package %s holds the generated kernels of the family %s, and lists them\n// for each function and type. It is not public API.\npackage %[1]s\n", f.Assembly().Name(), f.Family)
	files[dir+"splat.h"] = macros
	files[dir+"table_chosenlanes.s"] = dataHeader + data(mach.ChosenLanes, mach.ChosenLaneWords())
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
	for i, typ := range k.Op.Arguments {
		arguments = append(arguments, fmt.Sprintf("x%d %s", i, typ))
	}
	for i, typ := range k.Op.Results {
		results = append(results, fmt.Sprintf("y%d %s", i, typ))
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

func declareShared(name string) string {
	return fmt.Sprintf("\n// Only kernels call this, in a convention of their own.\nfunc %s()\n", name)
}

func data(symbol string, words []uint64) string {
	return mach.Data(symbol, 0, words) + fmt.Sprintf("GLOBL %s(SB), RODATA|NOPTR, $%d\n", symbol, 8*len(words))
}
