package cases_test

import (
	"fmt"
	"strings"

	"github.com/mthintrin/mthintrin/internal/cases"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/ulp"
)

func ExampleRead() {
	file := strings.NewReader("x, y\n2, 0.5\n0x1.8p+1; -INF # a comment\n7 8 9\n")
	for in, err := range cases.Read("pow.txt", file, ulp.Shape{Elem: isa.Float64, Floats: 2}) {
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(in.X[:2])
	}
	// Output:
	// [2 0.5]
	// [3 -Inf]
	// pow.txt:4: found 3 values in "7 8 9", but the function takes 2
}
