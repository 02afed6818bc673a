package build_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func ExampleTargetOf() {
	fmt.Println(build.TargetOf(isa.AVX).Features().Fused, build.TargetOf(isa.NEON).Features().Fused)
	// Output: false true
}
