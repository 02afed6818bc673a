package clibtest

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// The tests learn how to call an export from its spelling.
func Example() {
	for _, c := range spellings(&tables.Function{Name: "cos"}, isa.Float64) {
		if c.shape == isa.V128 {
			fmt.Println(c.name, c.mode)
		}
	}
	// Output:
	// __fd_cos_2 fast
	// __rd_cos_2 relaxed
	// __pd_cos_2 precise
	// __svml_cos2 relaxed
	// _ZGVbN2v_cos relaxed
	// _ZGVbN2vv_cos relaxed
	// _ZGVbN2vvv_cos relaxed
}
