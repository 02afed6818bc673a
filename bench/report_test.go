package main

import (
	"os"

	"github.com/mthintrin/mthintrin/internal/isa"
)

// A mode is priced against the fastest peer of its class or a stricter one, and
// pooling keeps each contestant's best time.
func Example_ratios() {
	first := timing{Function: "cos", Elem: isa.Float64, Ours: [...]float64{2, 1.5, 8}, Math: 20}
	first.addPeer(oneULP, peerTime{"MKL", 4})
	first.addPeer(fourULP, peerTime{"SVML", 3})
	second := timing{Ours: [...]float64{3, 1, 9}, Math: 25}
	second.addPeer(correctlyRounded, peerTime{"SVML", 16})
	second.addPeer(oneULP, peerTime{"SLEEF", 2})
	first.pool(second)
	if err := writeRatios(os.Stdout, []timing{first}); err != nil {
		panic(err)
	}
	// Output:
	// | Function       | Type    | fast ns | relaxed ns | precise ns | fast / 1 ULP | relaxed / 4 ULP | precise / 1 ULP | precise / exact | math / fast | scalar / math | Best 1 ULP, 4 ULP |
	// |---             |---      |---      |---         |---         |---           |---              |---              |---              |---          |---            |---                |
	// | cos            | float64 | 2.00    | 1.00       | 8.00       | 1.00         | 0.50            | 4.00            | 0.50            | 10.00       | -             | SLEEF, SLEEF      |
	// | geometric mean |         |         |            |            | 1.00         | 0.50            | 4.00            | 0.50            | 10.00       | -             |                   |
}
