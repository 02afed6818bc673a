package subject_test

import (
	"fmt"

	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/internal/subject"
	"github.com/mthintrin/mthintrin/internal/ulp"
)

func ExampleOurs() {
	f, err := subject.Find("Trunc", subject.Elementary())
	if err != nil {
		panic(err)
	}
	results := subject.Ours(f, isa.Float32, isa.Fast).Eval([]ulp.Input{{X: [4]float64{-2.75}}})
	fmt.Println(f.Name, subject.CName(f, isa.Float32), results[0])
	// Output: aint truncf [-2]
}
