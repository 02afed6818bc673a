package evidence_test

import (
	"fmt"
	"os"

	"github.com/mthintrin/mthintrin/internal/evidence"
)

func ExampleStore() {
	dir, err := os.MkdirTemp("", "evidence")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)

	record := evidence.Record{Function: "cos", Mode: "fast", Inputs: 1000, MaxULP: 0.75}
	if err := evidence.Store(dir, evidence.Sampled, "avx2", []evidence.Record{record}); err != nil {
		panic(err)
	}
	records, err := evidence.Load(dir)
	if err != nil {
		panic(err)
	}
	for _, r := range records {
		fmt.Println(r.Method, r.Level, r.Function, r.Inputs, r.MaxULP)
	}
	// Output: sampled avx2 cos 1000 0.75
}
