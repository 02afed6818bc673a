package front

import (
	"go/token"
	"maps"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// skippable runs an arm of a formula's branch. If that is long, all that it has changed
// leaves it through an ir.Arm. An algorithm marks such arms as Unlikely instead.
func (f *frame) skippable(mask *ir.Value, run func() outcome) outcome {
	if f.formula == nil {
		return run()
	}
	taken := f.path
	if !mask.Varies {
		taken = mask
	}
	arm, operations, left := f.b.StartArm(taken), f.operations, f.left
	ended := run()
	if arm.LeavesLoop = f.leavesLoop(ended); !arm.IsWorthSkipping(f.operations - operations) {
		return ended
	}
	exportAll := func(s store) store {
		exported := maps.Clone(s)
		for _, c := range s.inOrder() {
			exported[c] = exportFrom(arm, s[c])
		}
		return exported
	}
	f.store, f.left = exportAll(f.store), f.b.Either(left, arm.Export(f.left))
	exported := outcome{away: arm.Export(ended.away)}
	for _, j := range ended.jumps {
		exported.jumps = append(exported.jumps, jump{j.to, arm.Export(j.mask), exportAll(j.store), exportFrom(arm, j.result)})
	}
	return exported
}

// leavesLoop reports whether all lanes have jumped out of the frame's innermost loop.
func (f *frame) leavesLoop(ended outcome) bool {
	staysIn := func(j jump) bool {
		breaksOut := j.to.kind == token.BREAK && j.to.at <= f.continueIn.Pos()
		return !breaksOut && j.to.kind != token.RETURN
	}
	return f.continueIn != nil && ended.away.IsConst(1) && !slices.ContainsFunc(ended.jumps, staysIn)
}

// exportFrom returns v itself if the arm has made none of its scalars.
func exportFrom(arm *ir.Arm, v value) value {
	if v.node != nil {
		return v.with(arm.Export(v.node))
	}
	original := v.parts
	for i, part := range original {
		if exported := exportFrom(arm, part); !exported.same(part) {
			if &v.parts[0] == &original[0] {
				v.parts = slices.Clone(original)
			}
			v.parts[i] = exported
		}
	}
	return v
}
