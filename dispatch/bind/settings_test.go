package bind

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// onHaswell returns the settings and warnings for NAME=value pairs.
func onHaswell(variables ...string) (settings, string) {
	var warnings strings.Builder
	s := readSettings(func(name string) (string, bool) {
		for _, pair := range variables {
			if value, found := strings.CutPrefix(pair, name+"="); found {
				return value, true
			}
		}
		return "", false
	}, haswell.Levels(), &warnings)
	return s, warnings.String()
}

func exp64() abi.OpID {
	return abi.OpID(slices.IndexFunc(operations[:], func(o operation) bool { return o.function == "exp" && o.elem == isa.Float64 }))
}

func TestVariablesChangeTheBinding(t *testing.T) {
	const unchanged = "ExpFast64_avx2 ExpRelaxed64_avx2 ExpPrecise64_avx2"
	for variables, want := range map[string]string{
		"":                      unchanged,
		"MTH_I_STATS=0x7":       unchanged,
		"MTH_I_ARCH=Haswell":    unchanged,
		"MTH_I_ARCH=GENERIC":    "ExpFast64_generic ExpRelaxed64_generic ExpPrecise64_generic",
		"PGI_FASTMATH_CPU=k8":   "ExpFast64_em64t ExpRelaxed64_em64t ExpPrecise64_em64t",
		"MTH_I_RELAXED=Precise": "ExpFast64_avx2 ExpPrecise64_avx2 ExpPrecise64_avx2",
		"MTH_I_PRECISE=sleef":   "ExpFast64_avx2 ExpRelaxed64_avx2 __math_dispatch_error",

		"MTH_I_ARCH=avx2 PGI_FASTMATH_CPU=k8":                unchanged,
		"MTH_I_FAST=relaxed MTH_I_RELAXED=precise":           "ExpRelaxed64_avx2 ExpPrecise64_avx2 ExpPrecise64_avx2",
		"MTH_I_OVERRIDE=exp+dv4:f=p,":                        "ExpPrecise64_avx2 ExpRelaxed64_avx2 ExpPrecise64_avx2",
		"MTH_I_OVERRIDE=exp+dv4m:f=p,exp+sv8:f=p":            unchanged,
		"MTH_I_OVERRIDE=EXP+DV4:s=f,exp+dv4:f=p,exp+dv4:p=s": "ExpPrecise64_avx2 ExpRelaxed64_avx2 ExpFast64_avx2",
		"MTH_I_PRECISE=relaxed MTH_I_OVERRIDE=exp+dv4:f=p":   "ExpRelaxed64_avx2 ExpRelaxed64_avx2 ExpRelaxed64_avx2",
	} {
		s, warnings := onHaswell(strings.Fields(variables)...)
		var bound table
		s.fill(&bound)
		var kernels []string
		for mode := range isa.NumModes {
			kernels = append(kernels, bound.binding(exp64(), isa.V256, mode).Kernel)
		}
		if got := strings.Join(kernels, " "); got != want || warnings != "" {
			t.Errorf("%s: %s and warnings %q, want %s", variables, got, warnings, want)
		}
	}
}

var badValues = map[string]string{
	"MTH_I_ARCH=avx512":                      "run only [generic em64t sse4 avx avx2]",
	"MTH_I_ARCH=neon":                        "run only",
	"MTH_I_ARCH=pentium":                     "not a level",
	"MTH_I_ARCH=":                            "not a level",
	"MTH_I_FAST=quick":                       "not one of [fast relaxed precise sleef]",
	"MTH_I_DEBUG=yes":                        "not a number",
	"MTH_I_STATS=0b1":                        "not a number",
	"MTH_I_STATS=8":                          "not a sum of",
	"MTH_I_STATS=-1":                         "not a number",
	"MTH_I_OVERRIDE=":                        "is not function+type:slot=source",
	"MTH_I_OVERRIDE=exp+dv4:f=x":             "is not function+type:slot=source",
	"MTH_I_OVERRIDE=exp+dv4:f=p,,":           "is not function+type:slot=source",
	"MTH_I_OVERRIDE=exp+dv5:f=p":             `unknown type "dv5"`,
	"MTH_I_OVERRIDE=exp+dv4:f=p,eks+dv4:f=p": `unknown function "eks"`,
	"MTH_I_OVERRIDE=exp\n+dv4:f=p":           "unknown function",
}

func TestBadValuesWarnOnceAndAreIgnored(t *testing.T) {
	defaults, _ := onHaswell()
	for variable, want := range badValues {
		s, warnings := onHaswell(variable)
		name, _, _ := strings.Cut(variable, "=")
		if !reflect.DeepEqual(s, defaults) || strings.Count(warnings, "\n") != 1 || !strings.Contains(warnings, name) || !strings.Contains(warnings, want) {
			t.Errorf("%q: settings %+v and warnings %q, want the defaults and %s", variable, s, warnings, want)
		}
	}
}

func FuzzOverride(f *testing.F) {
	f.Add("exp+dv4:f=p,exp+sv16m:r=s,")
	for variable := range badValues {
		_, value, _ := strings.Cut(variable, "=")
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value string) {
		s, warnings := onHaswell("MTH_I_OVERRIDE=" + value)
		if accepted := len(s.overrides) > 0; accepted == (strings.Count(warnings, "\n") == 1) {
			t.Errorf("%d overrides and warnings %q: want overrides or one warning", len(s.overrides), warnings)
		}
		s.fill(new(table))
	})
}
