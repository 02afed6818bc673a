package clib

import (
	"errors"
	"fmt"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/gen/internal/ir"
	"github.com/mthintrin/mthintrin/gen/internal/mach"
	"github.com/mthintrin/mthintrin/gen/internal/neon"
	"github.com/mthintrin/mthintrin/gen/internal/x86"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// routine wraps code in directives that GNU as takes on every architecture.
var routine = x86.Routine

// neonKernel is a cell built for AArch64.
type neonKernel struct {
	*build.Kernel
	*neon.CKernel
}

func (l *library) addSharedForAArch64() (err error) {
	l.addStoreChosen(func(w ir.Width) string {
		code, problem := neon.CStoreChosen(w)
		err = errors.Join(err, problem)
		return routine(mach.StoreChosen(w), code)
	})
	return err
}

func (l *library) addNEONTarget(e entry, level isa.Level, column isa.Mode) (string, error) {
	row, cell := e.row(level), e.cell(level, column)
	if cell.Level != isa.NEON {
		return "", row.Errorf("the C library has no level %s, which %s names", cell.Level, cell)
	}
	k, err := l.addNEONKernel(e.op.Kernels[e.op.Index(cell)])
	if err != nil {
		return "", row.Errorf("%s: %w", cell, err)
	}
	name := fmt.Sprintf("%s_for_%s", cell, e.identifier())
	a := &neonAdapter{entry: e, name: name, kernel: k}
	if e.convention == arrays {
		a.arrayCall()
	} else {
		a.ranges = neonRanges(e, column)
		for i, r := range a.ranges {
			l.define(a.rangeSymbol(i), data(a.rangeSymbol(i), r.neonWords(e.op.Elem)))
		}
		a.registerCall()
	}
	l.define(name, routine(name, a.code.String()))
	return name, nil
}

// addNEONKernel adds a kernel with all that it needs.
func (l *library) addNEONKernel(built *build.Kernel) (*neonKernel, error) {
	if k := l.neonKernels[built]; k != nil {
		return k, nil
	}
	name := built.String()
	code, err := neon.ForC(name, built.Program, !built.Op.Elem.IsComplex())
	if err != nil {
		return nil, err
	}
	steps, stepsCode, err := neon.CSteps(code.Layout)
	if err != nil {
		return nil, err
	}
	l.define(steps, routine(steps, stepsCode))
	for _, table := range code.Tables {
		l.define(mach.TableSymbol(table), data(mach.TableSymbol(table), mach.TableWords(table)))
	}
	finish := "0"
	if !built.Program.Rare.IsConst(0) {
		finish = "mthintrin_finish_" + built.Algorithm
		err = l.addLane(built)
	}
	l.define(name, routine(name+"_loop", code.Loop)+routine(name+"_body", code.Body)+
		data(name+"_pool", code.Pool)+descriptor(built.Cell, code.Layout, finish))
	l.neonKernels[built] = &neonKernel{built, code}
	return l.neonKernels[built], err
}
