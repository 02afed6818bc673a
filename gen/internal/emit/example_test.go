package emit_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/gen/internal/emit"
)

func ExampleFiles_Check() {
	fmt.Println(emit.Files{"missing.go": "package missing"}.Check("templates"))
	// Output: run go generate: stale files [missing.go], orphaned files []
}
