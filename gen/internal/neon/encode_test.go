package neon

import (
	"fmt"
	"testing"
)

func TestEncodeRefusesAWordThatMeansSomethingElse(t *testing.T) {
	for _, op := range []opcode{{"fadd", fsub.bits, true}, {"fadd", fadd.bits | 4, true}, {"fadd", fadd.bits &^ (1 << 30), true}, {"fadd", 0, false}} {
		if line, err := encode(op, 32, 1, 2, 3); err == nil {
			t.Errorf("accepted %s", line)
		}
	}
}

func Example_encode() {
	fmt.Println(encode(fadd, 64, 1, 2, 3))
	// Output: WORD $0x4e63d441 // fadd v1.2d, v2.2d, v3.2d <nil>
}
