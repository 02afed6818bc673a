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
	"github.com/mthintrin/mthintrin/tables"
)

const (
	include    = "#include \"textflag.h\"\n\n"
	codeHeader = "//go:build !purego\n\n" + include
	dataHeader = "//go:build (amd64 || arm64) && !purego\n\n" + include
)

var architectures = []string{"amd64", "arm64"}

// addAssembly adds the package of each family's kernels: a file for each level,
// since each file costs a run of the assembler, and one for the tables.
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
	a := familyAssembly{code: map[isa.Level][]string{}, declarations: map[string][]string{}, defined: map[string]bool{}}
	for _, k := range kernels {
		switch {
		case k.Op.Family != f.Family:
		case k.Tiles != nil:
			a.add(k.Level, "// "+describeTiles(k)+"\n"+k.Tiles.Text, declareTiles(k))
		case k.Fold != "":
			a.add(k.Level, k.Fold, declareFold(k))
		case k.Code != nil:
			if err := a.addKernel(k); err != nil {
				return err
			}
		}
	}
	dir, name := f.Assembly().Dir()+"/", f.Assembly().Name()
	for level, routines := range a.code {
		texts[dir+assemblyFile(level)] = new(codeHeader + strings.Join(routines, ""))
	}
	for arch, declarations := range a.declarations {
		files[dir+"kernels_"+arch+".go"] = fmt.Sprintf("//go:build !purego\n\npackage %s\n\nimport \"%s/internal/abi\"\n%s", name, module, strings.Join(declarations, ""))
	}
	if a.tables != nil {
		texts[dir+"tables.s"] = new(dataHeader + strings.Join(a.tables, ""))
	}
	files[dir+"doc.go"] = fmt.Sprintf("// Package %s holds the generated kernels of the family %s, and lists them\n// for each function and type. It is not public API.\npackage %[1]s\n", name, f.Family)
	return nil
}

// assemblyFile names the file of a level's kernels. Tools that read the assembly
// know arm64 code by "_neon", in the name of a file as in that of a kernel.
func assemblyFile(level isa.Level) string {
	if level.Arch() == "arm64" {
		return fmt.Sprintf("kernels_%s_arm64.s", level)
	}
	return fmt.Sprintf("%s_%s.s", level, level.Arch())
}

// familyAssembly collects the routines and data of one package.
type familyAssembly struct {
	code         map[isa.Level][]string
	declarations map[string][]string // by architecture
	tables       []string
	defined      map[string]bool
}

func (a *familyAssembly) add(level isa.Level, code, declaration string) {
	a.code[level] = append(a.code[level], code)
	a.declarations[level.Arch()] = append(a.declarations[level.Arch()], declaration)
}

// isNew reports whether this is the first time that it is asked about a thing.
func (a *familyAssembly) isNew(thing string) bool {
	known := a.defined[thing]
	a.defined[thing] = true
	return !known
}

// addKernel also adds what the kernel shares with others, if it is the first to need it.
func (a *familyAssembly) addKernel(k *build.Kernel) error {
	target := build.TargetOf(k.Level)
	a.add(k.Level, "// "+describe(k)+"\n"+k.Code.Text, declare(k))
	for _, table := range k.Code.Tables {
		if symbol := mach.TableSymbol(table); a.isNew(symbol) {
			a.tables = append(a.tables, mach.Data(symbol, mach.TableWords(table)))
		}
	}
	if a.isNew(mach.ChosenLanes) {
		a.tables = append(a.tables, mach.Data(mach.ChosenLanes, mach.ChosenLaneWords()))
	}
	for _, w := range []ir.Width{32, 64} {
		if name := mach.StoreChosen(w); a.isNew(name + k.Level.Arch()) {
			a.add(k.Level, target.StoreChosen(w), declareShared(name))
		}
	}
	if a.isNew(k.Level.String() + k.Code.Layout.Name()) {
		name, text, err := target.Steps(k.Code.Layout)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		a.add(k.Level, text, declareShared(name))
	}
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

func declareFold(k *build.Kernel) string {
	rest := "count int, partials *abi.Partials)"
	if k.Op.Signature == tables.Total {
		rest = "count int) " + k.Op.Elem.String()
	}
	return fmt.Sprintf("\n// %[1]s repeats impl.%[2]s.\n//\n//go:noescape\nfunc %[1]s(x, y *%[3]s, %[4]s\n", k.Cell, k.Algorithm, k.Op.Elem, rest)
}

func declareShared(name string) string {
	return fmt.Sprintf("\n// Only kernels call this, in a convention of their own.\nfunc %s()\n", name)
}
