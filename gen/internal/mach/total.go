package mach

import "github.com/mthintrin/mthintrin/gen/internal/ir"

// The fields of abi.Compensated.
const (
	hiField = iota
	loField
)

// TotalKernel returns the Loop of an abi.TotalKernel, and its constants.
func TotalKernel(target FoldTarget, name string, row, step *ir.Program) (string, error) {
	if err := checkStep(row); err != nil {
		return "", err
	}
	const threeWords = 24
	layout := layoutOfFold(target, step, FoldY)
	return assembleFold(target, layout, name, threeWords+layout.Widest.Bytes(), step, func(f *folder) Usage { return f.total(row, step) })
}

func (f *folder) total(row, step *ir.Program) Usage {
	const singleRow, wholeGroups, acrossLanes Label = "row", "groups", "lanes"
	f.hold(step)
	f.clear(hiField)
	f.SplitCount()
	f.JumpIfZero(PiecesLeft, wholeGroups)
	f.Label(singleRow)
	rowUsage := f.allStrips(row)
	f.advance(f.perRow)
	f.CountDown(PiecesLeft, singleRow)

	f.Label(wholeGroups)
	f.JumpIfZero(GroupsLeft, acrossLanes)
	f.clear(loField)
	usage := f.groups(step)
	for vector := range f.perRow {
		f.AddVector(f.register(hiField, vector), f.register(loField, vector))
	}

	f.Label(acrossLanes)
	f.StoreResult(f.addLanes())
	f.ReturnToGo()
	usage.Slots = max(usage.Slots, rowUsage.Slots)
	return usage
}

func (f *folder) register(field, vector int) Place { return f.held[f.fieldPlace(field, vector)] }

func (f *folder) clear(field int) {
	zero := Place{Kind: Pool, Const: &Constant{f.layout.Widest, []uint64{0}}}
	for vector := range f.perRow {
		f.Move(f.register(field, vector), zero)
	}
}

// addLanes returns the register whose first lane holds the sum of all lanes of Hi.
func (f *folder) addLanes() Place {
	for half := f.perRow / 2; half > 0; half /= 2 {
		for vector := range half {
			f.AddVector(f.register(hiField, vector), f.register(hiField, half+vector))
		}
	}
	sum, upper := f.register(hiField, 0), f.register(loField, 0)
	for bytes := f.layout.VectorBytes; bytes > f.layout.Widest.Bytes(); bytes /= 2 {
		f.MoveUpperHalf(upper, sum, bytes)
		f.AddVector(sum, upper)
	}
	return sum
}
