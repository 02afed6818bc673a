package emit

import (
	"path"

	"github.com/mthintrin/mthintrin/tables"
)

// family names the package that holds a family's generated code.
type family struct{ tables.Family }

// goPackage is a package's path below the module.
type goPackage string

// Dir returns the path itself.
func (p goPackage) Dir() string { return string(p) }

// Name returns the name of the package.
func (p goPackage) Name() string { return path.Base(p.Dir()) }

// Assembly returns the package of the family's kernels.
func (f family) Assembly() goPackage {
	if f.Family == tables.Real {
		return "asm"
	}
	return goPackage("asm/" + f.Family + "asm")
}

func families() (all []family) {
	for _, name := range tables.Families() {
		all = append(all, family{name})
	}
	return all
}
