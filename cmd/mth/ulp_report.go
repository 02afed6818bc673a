package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/display"
	"github.com/mthintrin/mthintrin/tables"
)

// report is the outcome of `mth ulp`.
type report struct {
	name, impl  string
	mode, level string         // for our functions only
	promise     tables.Promise // likewise
	demanded    *float64       // by -max-ulp
	subject     measure.Subject
	tally       measure.Tally
	interrupted bool
}

// bound returns the error that matters: the one demanded or promised, or else 1 ULP.
func (r report) bound() float64 {
	if r.demanded != nil {
		return *r.demanded
	}
	return cmp.Or(r.promise.MaxULP, 1)
}

func (r report) broken() bool { return r.demanded != nil && !r.tally.Within(*r.demanded) }

func (r report) title() string {
	whose := r.impl
	if r.mode != "" {
		whose = r.mode + ", level " + r.level
	} else if r.impl == "go" {
		whose = "Go's math"
	}
	return fmt.Sprintf("%s, %s, %s", r.name, r.subject.Type(), whose)
}

func (r report) writeText(w io.Writer) error {
	named := r.subject
	named.Function = r.name
	text := r.title() + "\n" + named.Summary(r.tally)
	if r.mode != "" {
		verdict := "kept on these inputs"
		if !r.tally.Within(r.promise.MaxULP) {
			verdict = "BROKEN"
		}
		text += fmt.Sprintf("promise     %s: %s\n", r.promise.Text, verdict)
	}
	if r.interrupted {
		text += "interrupted: this covers only the inputs tried so far\n"
	}
	_, err := io.WriteString(w, text)
	return err
}

func (r report) chart(series *display.Series) display.Chart {
	label := "x"
	if r.subject.YFirst {
		label = "y"
	} else if r.subject.Complex {
		label = "re z"
	}
	return display.Chart{Title: r.title(), XLabel: label, Series: []*display.Series{series}, Bounds: []float64{r.bound()}}
}

// jsonVersion rises when a field is removed or changes its meaning.
const jsonVersion = 1

type jsonReport struct {
	Version         int        `json:"version"`
	Function        string     `json:"function"`
	Type            string     `json:"type"`
	Impl            string     `json:"impl"`
	Mode            string     `json:"mode,omitempty"`
	Level           string     `json:"level,omitempty"`
	PromisedULP     float64    `json:"promised_ulp,omitempty"`
	Inputs          int64      `json:"inputs"`
	MaxULP          float64    `json:"max_ulp"`
	MeanULP         float64    `json:"mean_ulp"`
	Misrounded      int64      `json:"misrounded"`
	MisroundedShare float64    `json:"misrounded_share"`
	Worst           []jsonCase `json:"worst"`
	Faults          int64      `json:"faults"`
	FaultCases      []jsonCase `json:"fault_cases"`
	BoundULP        *float64   `json:"bound_ulp,omitempty"`
	WithinBound     *bool      `json:"within_bound,omitempty"`
	Interrupted     bool       `json:"interrupted"`
}

// jsonCase holds floats as hex strings, since JSON has no NaN or infinity.
type jsonCase struct {
	Args   []string `json:"args"`
	Result int      `json:"result"`
	Got    string   `json:"got"`
	Want   string   `json:"want"`
	ULP    *float64 `json:"ulp,omitempty"`
	Fault  string   `json:"fault,omitempty"`
}

func (r report) jsonCases(cases []measure.Case) []jsonCase {
	list := make([]jsonCase, len(cases))
	for i, c := range cases {
		list[i] = jsonCase{Args: r.subject.Fields(c.Input), Result: c.Result, Got: ulp.Hex(c.Got), Want: ulp.Hex(c.Want), Fault: c.Fault()}
		if c.Fault() == "" {
			list[i].ULP = &c.ULP
		}
	}
	return list
}

func (r report) writeJSON(w io.Writer) error {
	t := r.tally
	out := jsonReport{
		Version: jsonVersion, Function: r.name, Type: r.subject.Type().String(), Impl: r.impl, Mode: r.mode, Level: r.level,
		PromisedULP: r.promise.MaxULP, Inputs: t.Inputs, MaxULP: t.MaxULP(), MeanULP: t.MeanULP(),
		Misrounded: t.Misrounded, MisroundedShare: t.MisroundedShare(), Worst: r.jsonCases(t.Worst),
		Faults: t.Faults, FaultCases: r.jsonCases(t.FaultCases), BoundULP: r.demanded, Interrupted: r.interrupted,
	}
	if r.demanded != nil {
		out.WithinBound = new(!r.broken())
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}
