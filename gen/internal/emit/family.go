package emit

import (
	"path"

	"github.com/mthintrin/mthintrin/tables"
)

// family names the packages that hold a family's generated code.
type family struct{ tables.Family }

// goPackage is a package's path below the module.
type goPackage string

// Dir returns the path itself.
func (p goPackage) Dir() string { return string(p) }

// Name returns the name of the package.
func (p goPackage) Name() string { return path.Base(p.Dir()) }

// Assembly returns the package of the family's kernels.
func (f family) Assembly() goPackage { return f.below("asm") }

// Kernels returns the package that lists them for dispatch.
func (f family) Kernels() goPackage { return f.below("internal/kernels") }

func (f family) below(real goPackage) goPackage {
	if f.Family == tables.Real {
		return real
	}
	return goPackage(path.Join(real.Dir(), string(f.Family)+real.Name()))
}

func families() (all []family) {
	for _, name := range tables.Families() {
		all = append(all, family{name})
	}
	return all
}
