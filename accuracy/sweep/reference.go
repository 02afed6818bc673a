package sweep

import (
	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/mth/relaxed"
)

// references holds the float64 function of one result that screens each
// function, by its name in the tables.
var references = map[string]func(dst, x []float64){
	"abs":       relaxed.AbsTo[float64],
	"acos":      relaxed.AcosTo[float64],
	"acosh":     relaxed.AcoshTo[float64],
	"acospi":    relaxed.AcospiTo[float64],
	"aint":      relaxed.TruncTo[float64],
	"asin":      relaxed.AsinTo[float64],
	"asinh":     relaxed.AsinhTo[float64],
	"asinpi":    relaxed.AsinpiTo[float64],
	"atan":      relaxed.AtanTo[float64],
	"atanh":     relaxed.AtanhTo[float64],
	"atanpi":    relaxed.AtanpiTo[float64],
	"cbrt":      relaxed.CbrtTo[float64],
	"ceil":      relaxed.CeilTo[float64],
	"cos":       relaxed.CosTo[float64],
	"cosh":      relaxed.CoshTo[float64],
	"cospi":     relaxed.CospiTo[float64],
	"erf":       relaxed.ErfTo[float64],
	"erfc":      relaxed.ErfcTo[float64],
	"erfcinv":   relaxed.ErfcinvTo[float64],
	"erfcx":     relaxed.ErfcxTo[float64],
	"erfinv":    relaxed.ErfinvTo[float64],
	"exp":       relaxed.ExpTo[float64],
	"exp10":     relaxed.Exp10To[float64],
	"exp10m1":   relaxed.Exp10m1To[float64],
	"exp2":      relaxed.Exp2To[float64],
	"exp2m1":    relaxed.Exp2m1To[float64],
	"expm1":     relaxed.Expm1To[float64],
	"floor":     relaxed.FloorTo[float64],
	"gamma":     relaxed.GammaTo[float64],
	"lgamma":    relaxed.LgammaTo[float64],
	"log":       relaxed.LogTo[float64],
	"log10":     relaxed.Log10To[float64],
	"log10p1":   relaxed.Log10p1To[float64],
	"log1p":     relaxed.Log1pTo[float64],
	"log2":      relaxed.Log2To[float64],
	"log2p1":    relaxed.Log2p1To[float64],
	"neg":       relaxed.NegTo[float64],
	"normcdf":   relaxed.NormCDFTo[float64],
	"norminv":   relaxed.NormInvTo[float64],
	"round":     relaxed.RoundTo[float64],
	"roundeven": relaxed.RoundToEvenTo[float64],
	"rsqrt":     relaxed.RsqrtTo[float64],
	"sin":       relaxed.SinTo[float64],
	"sinh":      relaxed.SinhTo[float64],
	"sinpi":     relaxed.SinpiTo[float64],
	"sqrt":      relaxed.SqrtTo[float64],
	"tan":       relaxed.TanTo[float64],
	"tanh":      relaxed.TanhTo[float64],
	"tanpi":     relaxed.TanpiTo[float64],
}

// pairReferences is references for the functions of two results.
var pairReferences = map[string]func(first, second, x []float64){
	"sincos":   relaxed.SincosTo[float64],
	"sincospi": relaxed.SincospiTo[float64],
}

// referenceOf returns the float64 function that screens a function, or nil.
func referenceOf(function string) func(*measure.Slices[float64]) {
	if to := pairReferences[function]; to != nil {
		return func(s *measure.Slices[float64]) { to(s.Dst[0], s.Dst[1], s.Args[0]) }
	}
	if to := references[function]; to != nil {
		return func(s *measure.Slices[float64]) { to(s.Dst[0], s.Args[0]) }
	}
	return nil
}
