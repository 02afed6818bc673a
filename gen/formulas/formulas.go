// Package formulas is the command mthgen, less its command line. It is not public API.
// docs/formulas.md says what it does, and docs/architecture.md how.
package formulas

import (
	"errors"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/tables"
)

// Generate returns the generated files of the packages that the patterns match, as seen from dir. It writes nothing.
func Generate(dir string, patterns []string) (*Output, error) {
	folders, err := findFolders(dir, patterns)
	if err != nil {
		return nil, err
	}
	output := &Output{}
	var withFormulas []*folder
	for _, f := range folders {
		output.existing = append(output.existing, f.generated...)
		if f.hasFormulas {
			withFormulas = append(withFormulas, f)
		}
	}
	if withFormulas == nil {
		return output, nil
	}
	loaded, err := load(dir, withFormulas)
	if err != nil {
		return nil, err
	}
	functions, err := tables.Builtin(tables.Real, tables.Complex)
	if err != nil {
		return nil, err
	}
	var problems []error
	for _, f := range withFormulas {
		source := front.FormulaSource(loaded.byPath[f.importPath], loaded.roots)
		p := &project{folder: f, source: source, text: loaded.text, library: newLibrary(source, functions)}
		problems = append(problems, p.generate(output))
	}
	return output, errors.Join(problems...)
}

// project is one package with formulas.
type project struct {
	*folder
	source   *front.Source
	text     *sourceText
	library  *library
	formulas []*formula
}

func (p *project) generate(output *Output) error {
	badDeclarations := errors.Join(p.checkPredeclared(), p.findFormulas())
	// One level finds nearly all refusals, so a user need not wait for the others.
	if err := errors.Join(badDeclarations, p.eachFormula(p.tryOneLevel)); err != nil {
		return err
	}
	output.Formulas += len(p.formulas)
	names := p.chooseNames()
	if err := p.eachFormula(p.compile); err != nil {
		return err
	}
	files, err := p.files(names)
	if err != nil {
		return err
	}
	return output.add(p.dir, files)
}

// eachFormula returns the errors in the order of the formulas, whichever came first in time.
func (p *project) eachFormula(do func(*formula) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	problems := make([]error, len(p.formulas))
	for i, f := range p.formulas {
		group.Go(func() error {
			defer func() {
				if fault := recover(); fault != nil {
					problems[i] = fmt.Errorf("%s: mthgen has a bug, and cannot compile this formula: %v", f, fault)
				}
			}()
			problems[i] = do(f)
			return nil
		})
	}
	return errors.Join(append(problems, group.Wait())...)
}
