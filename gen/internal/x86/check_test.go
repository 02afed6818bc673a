package x86

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/internal/isa"
)

func TestCheckRefusesWhatALevelMayNotRun(t *testing.T) {
	x, y, z := vector{1, 16}, vector{1, 32}, vector{1, 64}
	one := func(op string, args ...operand) []instr { return []instr{{op, args}} }
	for _, c := range []struct {
		code           []instr
		fails, accepts isa.Level
		want           string
	}{
		{one("ROUNDPD", imm(8), x, x), isa.EM64T, isa.SSE4, "needs SSE4.1"},
		{one("VADDPD", y, y, y), isa.SSE4, isa.AVX, "needs AVX,"},
		{one("VPADDQ", y, y, y), isa.AVXFMA4, isa.AVX2, "needs AVX2"},
		{one("VBROADCASTSD", x, y), isa.AVX, isa.AVX2, "needs AVX2"},
		{one("VFMADD213PD", y, y, y), isa.AVXFMA4, isa.AVX2, "needs FMA3"},
		{one("VCVTPH2PS", x, y), isa.AVXFMA4, isa.AVX2, "needs F16C"},
		{one("VFMADDPD", y, y, y, y), isa.AVX2, isa.AVXFMA4, "needs FMA4"},
		{one("VADDPD", z, z, z), isa.AVX2, isa.AVX512KNL, "needs AVX512F"},
		{one("VANDPS", z, z, z), isa.AVX512KNL, isa.AVX512, "needs AVX512DQ"},
		{one("VADDPS", y, y, vector{16, 32}), isa.AVX512KNL, isa.AVX512, "needs AVX512VL"},
		{one("VCMPPS", imm(1), y, y, opmask(1)), isa.AVX512KNL, isa.AVX512, "needs AVX512VL"},
		{one("ADDPD", x, x), isa.AVX, isa.SSE4, "legacy SSE"},
		{one("RET"), isa.AVX, isa.SSE4, "without VZEROUPPER"},
	} {
		if err := check(c.fails, c.code, true); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v at %s: error %v, want %s", c.code, c.fails, err, c.want)
		}
		if err := check(c.accepts, c.code, true); err != nil {
			t.Errorf("at %s: %v", c.accepts, err)
		}
	}
	if check(isa.AVX2, one("VRCPPS", y, y), false) == nil {
		t.Error("accepted an estimate instruction, whose bits differ by vendor")
	}
}

func ExampleTarget_Kernel() {
	target := Target{isa.AVX2}
	b := ir.NewBuilder(target.Features())
	x := b.Input(0, 64)
	root := []*ir.Value{b.Arith(ir.FSqrt, x)}
	k, err := target.Kernel("Sqrt", &ir.Program{Inputs: []*ir.Value{x}, Hot: root, Full: root, Unusual: b.Bool(false), Rare: b.Bool(false)})
	fmt.Println(k.Layout.Lanes(), strings.Contains(k.Text, "VSQRTPD (SI)(R9*8), Y0"), err)
	// Output: 4 true <nil>
}
