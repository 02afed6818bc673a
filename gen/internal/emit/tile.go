package emit

import (
	"fmt"

	"github.com/mthintrin/mthintrin/gen/internal/build"
)

func describeTiles(k *build.Kernel) string {
	return fmt.Sprintf("%s: matrix kernels for a tile of %d x %d.", k.Cell, k.Tiles.Rows, k.Tiles.Cols)
}

func declareTiles(k *build.Kernel) (text string) {
	for _, routine := range k.Tiles.Routines {
		text += fmt.Sprintf(`
// %[1]s%[2]s is abi.TileKernels.%[2]s for impl.%[3]s.
//
//go:noescape
func %[1]s%[2]s(job *abi.%[4]s)
`, k.Cell, routine.Name, k.Algorithm, routine.Job)
	}
	return text
}
