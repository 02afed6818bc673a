package impl_test

import (
	"testing"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/impl"
	"github.com/mthintrin/mthintrin/impl/wide"
	"github.com/mthintrin/mthintrin/internal/dev/fused"
	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

func TestTan(t *testing.T) { verify.Function(t, "tan", trigSpec32, trigSpec64) }

func TestTanStages(t *testing.T) {
	trigStage32(t, "tan", impl.TanStage32Accuracy, impl.TanStage32, fused.TanStage32)
	trigStage64(t, "tan",
		func(in ulp.Input) verify.Estimate { return trigClaim(impl.TanStage64(in.X[0]), 0) },
		func(in ulp.Input) verify.Estimate { return trigClaim(impl.TrigEstimate(fused.TanStage64(in.X[0])), 0) })
	verify.LastStage(t, "tan", 246, trigWideRegions, func(in ulp.Input) wide.Float { return impl.TanLastStage(in.X[0]) })
}
