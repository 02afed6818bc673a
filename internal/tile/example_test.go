package tile_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/tile"
)

func Example() {
	kernels := tile.Bound[float64]()
	a := tile.Left[float64]{Data: []float64{1, 2, 3, 4}, Row: 2, Col: 1}
	b := tile.Matrix[float64]{Data: []float64{1, 0, 1, 0, 1, 1}, Row: 3}

	packed := tile.Matrix[float64]{Data: make([]float64, 2*kernels.Cols()), Row: kernels.Cols(), Panel: 2 * kernels.Cols()}
	kernels.Copy(2, 3, packed, b)

	c := tile.Matrix[float64]{Data: make([]float64, 6), Row: 3}
	kernels.Multiply(2, 3, 2, 10, a, packed, 0, c)
	fmt.Println(c.Data)
	// Output: [10 20 30 30 40 70]
}
