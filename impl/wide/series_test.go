package wide_test

import (
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

func TestFunctionsKeepTheirPrecision(t *testing.T) {
	tiny := verify.LogUniform(0x1p-1074, 0.1).Signed()
	positive := verify.LogUniform(0x1p-1074, 0x1p1023)
	for _, c := range []struct {
		name   string
		f      func(wide.Float) wide.Float
		bits   int
		inputs []verify.Distribution
	}{
		{"exp", wide.Exp, 249, []verify.Distribution{verify.Uniform(-1, 1), tiny}},
		{"exp", wide.Exp, 239, []verify.Distribution{verify.Uniform(-1024, 1024)}},
		{"expm1", wide.Expm1, 247, []verify.Distribution{verify.Uniform(-1, 1), tiny}},
		{"log", wide.Log, 246, []verify.Distribution{verify.Uniform(0.5, 2), positive, tiny.Plus(1)}},
		{"log1p", wide.Log1p, 246, []verify.Distribution{verify.Uniform(-1, 1), positive, tiny}},
		{"sin", wide.Sin, 249, []verify.Distribution{verify.Uniform(-0.8, 0.8), tiny}},
		{"cos", wide.Cos, 249, []verify.Distribution{verify.Uniform(-0.8, 0.8), tiny}},
		{"atan", wide.Atan, 249, []verify.Distribution{verify.Uniform(-0.18, 0.18), tiny}},
		{"sqrt", wide.Float.Sqrt, 248, []verify.Distribution{positive}},
		{"rsqrt", wide.Float.Rsqrt, 249, []verify.Distribution{positive}},
	} {
		var regions []verify.Region
		for _, d := range c.inputs {
			regions = append(regions, verify.Over(d))
		}
		t.Run(c.name, func(t *testing.T) {
			verify.LastStage(t, c.name, c.bits, regions, func(in ulp.Input) wide.Float { return c.f(wide.From(in.X[0])) })
		})
	}
	verify.LastStage(t, "div", 249, []verify.Region{verify.Over(positive.Signed(), positive.Signed())},
		func(in ulp.Input) wide.Float { return wide.From(in.X[0]).Div(wide.From(in.X[1])) })
}
