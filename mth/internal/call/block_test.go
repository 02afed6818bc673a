package call

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/asm"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func TestOnlyCheckedKernelsCycle(t *testing.T) {
	site, x := To("probe", isa.Fast), make([]float64, 100)
	var b Block[float64]
	for name, cycle := range map[string]func(){
		"Reduce":     func() { Reduce(&asm.PowF64, site, 1, x) },
		"Accumulate": func() { Accumulate(&asm.PowF64, site, &b, x) },
		"MapBlock":   func() { MapBlock(&asm.PowF64, site, x, &b) },
		"MapBlocks":  func() { MapBlocks(&asm.FmaF64, site, x, x, &b, &b) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.Contains(message, "lacks the form cycling") {
					t.Errorf("the panic is %s", message)
				}
			}()
			cycle()
		})
	}
}
