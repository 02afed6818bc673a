package front

import (
	"go/ast"
	"go/token"
	"maps"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// outcome says which lanes jumped out of a statement, and where to. The other
// lanes go on, with the execution's store.
type outcome struct {
	// away is the union of the jumps' masks. They hold among the lanes that ran the statement.
	away  *ir.Value
	jumps []jump
}

// jump is some lanes on their way to a destination, with the variables as they left them.
type jump struct {
	to     destination
	mask   *ir.Value
	store  store
	result value
}

// destination is the end of the function, of the statement at a position or of
// its body, or the label there.
type destination struct {
	kind token.Token
	at   token.Pos
}

func (f *frame) fellThrough() outcome { return outcome{away: f.b.Bool(false)} }

// leave sends all lanes away.
func (f *frame) leave(j jump) outcome {
	j.mask = f.b.Bool(true)
	return outcome{j.mask, []jump{j}}
}

func (f *frame) jumpTo(to destination) outcome {
	return f.leave(jump{to: to, store: maps.Clone(f.store)})
}

// to returns the jump to a destination, or nil.
func (o outcome) to(d destination) *jump {
	for i := range o.jumps {
		if o.jumps[i].to == d {
			return &o.jumps[i]
		}
	}
	return nil
}

// arrive lets the lanes that jumped to here join those that came in order.
func (f *frame) arrive(o outcome, here destination) outcome {
	arrivals := o.to(here)
	if arrivals == nil {
		return o
	}
	if o.away.IsConst(1) {
		f.store = maps.Clone(arrivals.store)
	} else {
		f.store = f.merge(arrivals.mask, arrivals.store, f.store)
	}
	rest := f.fellThrough()
	for _, j := range o.jumps {
		if j.to != here {
			rest = outcome{f.b.Either(rest.away, j.mask), append(rest.jumps, j)}
		}
	}
	return rest
}

// block runs statements. The lanes of a goto wait at its label for the others.
func (f *frame) block(list []ast.Stmt) outcome {
	for i := len(list) - 1; i >= 0; i-- {
		labeled, ok := list[i].(*ast.LabeledStmt)
		if !ok {
			continue
		}
		before := f.block(list[:i])
		for ; ok; labeled, ok = labeled.Stmt.(*ast.LabeledStmt) {
			before = f.arrive(before, destination{token.GOTO, labeled.Pos()})
		}
		return f.sequence(before, func() outcome { return f.inOrder(list[i:]) })
	}
	return f.inOrder(list)
}

func (f *frame) inOrder(list []ast.Stmt) outcome {
	for i, statement := range list {
		if first := f.statement(statement); !first.away.IsConst(0) {
			return f.sequence(first, func() outcome { return f.inOrder(list[i+1:]) })
		}
	}
	return f.fellThrough()
}

// sequence runs rest for the lanes that did not jump out of first.
func (f *frame) sequence(first outcome, rest func() outcome) outcome {
	return f.branch(first.away, func() outcome {
		if len(first.jumps) == 1 {
			return f.leave(first.jumps[0])
		}
		return outcome{f.b.Bool(true), first.jumps}
	}, rest)
}

// branch runs both arms and merges their variables and jumps by the mask.
func (f *frame) branch(mask *ir.Value, then, otherwise func() outcome) outcome {
	if mask.IsConst(1) {
		return then()
	}
	if mask.IsConst(0) {
		return otherwise()
	}
	var yes, no outcome
	before := maps.Clone(f.store)
	yesSurvived := f.under(mask, func() { yes = f.skippable(mask, then) })
	yesStore := f.store
	f.store = before
	noSurvived := f.under(f.b.Not(mask), func() { no = f.skippable(f.b.Not(mask), otherwise) })
	switch {
	case !yesSurvived && !noSurvived:
		panic(abandonedPath{})
	case !yesSurvived:
		return no
	case !noSurvived:
		f.store = yesStore
		return yes
	case no.away.IsConst(1):
		f.store = yesStore
	case !yes.away.IsConst(1):
		f.store = f.merge(mask, yesStore, f.store)
	}
	return f.mergeJumps(mask, yes, no)
}

func (f *frame) mergeJumps(mask *ir.Value, yes, no outcome) outcome {
	b := f.b
	merged := outcome{away: b.Select(mask, yes.away, no.away)}
	for _, j := range yes.jumps {
		if other := no.to(j.to); other != nil {
			j = jump{j.to, b.Select(mask, j.mask, other.mask), f.merge(mask, j.store, other.store), f.choose(mask, j.result, other.result)}
		} else {
			j.mask = b.Select(mask, j.mask, b.Bool(false))
		}
		merged.jumps = append(merged.jumps, j)
	}
	for _, j := range no.jumps {
		if yes.to(j.to) == nil {
			j.mask = b.Select(mask, b.Bool(false), j.mask)
			merged.jumps = append(merged.jumps, j)
		}
	}
	return merged
}
