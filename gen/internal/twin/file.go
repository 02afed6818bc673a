package twin

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// Names hands out identifiers that mean nothing else in a package.
type Names struct {
	taken map[string]bool
	// links holds the name that is linked to each variable of another package. Go allows a package only one.
	links map[*types.Var]string
}

// NewNames returns the names of a package that declares these.
func NewNames(declared []string) *Names {
	n := &Names{taken: map[string]bool{}, links: map[*types.Var]string{}}
	for _, name := range slices.Concat(declared, types.Universe.Names()) {
		n.taken[name] = true
	}
	return n
}

// Fresh returns the wanted name, with underscores after it if it is taken.
func (n *Names) Fresh(wanted string) string {
	for n.taken[wanted] {
		wanted += "_"
	}
	n.taken[wanted] = true
	return wanted
}

// Family returns a stem that is free with each of the endings too.
func (n *Names) Family(stem string, endings []string) string {
	for slices.ContainsFunc(endings, func(ending string) bool { return n.taken[stem+ending] }) {
		stem += "_"
	}
	for _, ending := range endings {
		n.taken[stem+ending] = true
	}
	return stem
}

// File is the imports of a Go file under construction.
type File struct {
	root  *types.Package
	names *Names
	// aliases holds the name of each import path.
	aliases map[string]string
	// locals are the identifiers of copied code, which could hide an import.
	locals map[string]bool
	// hasLinks is set if the file needs package unsafe for go:linkname.
	hasLinks bool
}

// NewFile returns a file of the root package with no imports.
func NewFile(root *types.Package, names *Names) *File {
	return &File{root: root, names: names, aliases: map[string]string{}, locals: map[string]bool{}}
}

// Import returns the name by which the file knows a package.
func (f *File) Import(path, name string) string {
	if f.aliases[path] == "" {
		for f.locals[name] || f.Means(name) {
			name += "_"
		}
		f.aliases[path] = name
	}
	return f.aliases[path]
}

// Means reports whether a name has a meaning at the top level of the file.
func (f *File) Means(name string) bool {
	return f.names.taken[name] || slices.Contains(slices.Collect(maps.Values(f.aliases)), name)
}

// Qualifier is the file's types.Qualifier.
func (f *File) Qualifier(pkg *types.Package) string {
	if pkg == nil || pkg == f.root {
		return ""
	}
	return f.Import(pkg.Path(), pkg.Name())
}

// Type spells a type as the root package's own code could.
func (f *File) Type(t types.Type) string { return types.TypeString(t, f.Qualifier) }

// Object spells a package-level object that is visible.
func (f *File) Object(object types.Object) string {
	if qualifier := f.Qualifier(object.Pkg()); qualifier != "" {
		return qualifier + "." + object.Name()
	}
	return object.Name()
}

// Text returns the file with these declarations, which were spelled by its methods.
func (f *File) Text(declarations string) string {
	var standard, others []string
	if f.hasLinks && f.aliases["unsafe"] == "" {
		standard = append(standard, `_ "unsafe"`)
	}
	for _, path := range slices.Sorted(maps.Keys(f.aliases)) {
		line := fmt.Sprintf("%q", path)
		if alias := f.aliases[path]; !strings.HasSuffix("/"+path, "/"+alias) || strings.Contains(path, ".") && !isOurs(path) {
			line = alias + " " + line
		}
		if strings.Contains(path, ".") {
			others = append(others, line)
		} else {
			standard = append(standard, line)
		}
	}
	imports := ""
	if len(standard)+len(others) > 0 {
		imports = fmt.Sprintf("import (\n%s\n\n%s\n)\n", strings.Join(standard, "\n"), strings.Join(others, "\n"))
	}
	return fmt.Sprintf("package %s\n\n%s\n%s", f.root.Name(), imports, declarations)
}
