package emit

import (
	"errors"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/tables"
)

// halfCall is an operation of package half whose operands are all Float16. The
// other operations declare no forms, and their calls are written by hand.
type halfCall struct{ *build.Op }

// ArgumentNames returns a name for each argument of the algorithm.
func (c halfCall) ArgumentNames() []string { return []string{"x", "y", "z"}[:len(c.Arguments)] }

// Args lists the arguments, each in the given format.
func (c halfCall) Args(format string) string { return each(format, c.ArgumentNames()) }

func (files Files) addHalf(p *build.Project) error {
	var calls []halfCall
	for _, op := range p.Ops {
		if op.Family == tables.Half && op.Forms.Has(tables.To) {
			calls = append(calls, halfCall{op})
		}
	}
	var text strings.Builder
	return errors.Join(templates.ExecuteTemplate(&text, "half.tmpl", calls), files.addFormatted("mth/half/functions.go", text.String()))
}
