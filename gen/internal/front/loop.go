package front

import (
	"go/ast"
	"go/types"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

const maxUnroll = 256

// forLoop unrolls a loop for as long as its condition is constant.
func (f *frame) forLoop(s *ast.ForStmt) {
	if s.Cond == nil {
		f.fail(s, "a loop needs a condition")
	}
	f.statement(s.Init)
	for range maxUnroll {
		switch condition := f.eval(s.Cond).node; {
		case condition.IsConst(0):
			return
		case condition.Op != ir.Const:
			f.whileAnyLane(s)
			return
		}
		f.loopBody(s.Body, s.Post)
	}
	f.fail(s, "a loop with constant bounds may run at most %d times", maxUnroll)
}

func (f *frame) rangeLoop(s *ast.RangeStmt) {
	over := f.eval(s.X)
	count, index := len(over.parts), f.integer(0)
	if over.node != nil {
		count, index = f.static(s.X, maxUnroll), over
	}
	for i := range count {
		if s.Key != nil {
			f.assign(s.Key, index.with(f.b.Const(index.node.Width, uint64(i))))
		}
		if s.Value != nil {
			f.assign(s.Value, over.parts[i])
		}
		f.loopBody(s.Body, nil)
	}
}

func (f *frame) loopBody(body, post ast.Stmt) {
	if !f.statement(body).returned.IsConst(0) {
		f.fail(body, "returning from a loop is outside the subset")
	}
	f.statement(post)
}

// whileAnyLane builds a loop that lanes leave one by one. Lanes on another
// branch, or already given up, hold garbage and must not keep it running.
func (f *frame) whileAnyLane(s *ast.ForStmt) {
	if f.inLoop {
		f.fail(s, "loops that depend on the data may not be nested")
	}
	loop, carried, path := &ir.Loop{}, f.assignedIn(s), f.path
	var initial []*ir.Value
	for _, variable := range inSourceOrder(carried) {
		f.variables[variable] = carried[variable].mapLeaves(func(leaf value) *ir.Value {
			if leaf.node.Mask || leaf.node.Width == 8 {
				f.fail(s, "a loop that depends on the data may not change the %s %s", types.Typ[leaf.kind], variable.Name())
			}
			initial = append(initial, leaf.node)
			return f.b.Carry(loop, leaf.node.Width)
		})
	}
	f.inLoop = true
	loop.Active = f.b.Both(f.b.Both(path, f.b.Not(f.left)), f.eval(s.Cond).node)
	f.loopBody(s.Body, s.Post)
	f.inLoop = false
	for _, variable := range inSourceOrder(carried) {
		for _, leaf := range f.variables[variable].leaves() {
			loop.Next = append(loop.Next, f.b.Select(loop.Active, leaf.node, loop.Variables[len(loop.Next)]))
		}
	}
	final := f.b.Repeat(loop, initial)
	for _, variable := range inSourceOrder(carried) {
		f.variables[variable] = carried[variable].mapLeaves(func(value) *ir.Value {
			next := final[0]
			final = final[1:]
			return next
		})
	}
	for variable := range f.variables {
		if declaredIn(s.Body, variable) {
			delete(f.variables, variable)
		}
	}
}

func declaredIn(body *ast.BlockStmt, variable *types.Var) bool {
	return body.Pos() <= variable.Pos() && variable.Pos() < body.End()
}

// assignedIn returns the present values of the outer variables that a loop changes.
func (f *frame) assignedIn(s *ast.ForStmt) map[*types.Var]value {
	assigned := map[*types.Var]value{}
	for n := range ast.Preorder(s) {
		var targets []ast.Expr
		switch n := n.(type) {
		case *ast.AssignStmt:
			targets = n.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{n.X}
		}
		for _, target := range targets {
			variable := f.rootVariable(target)
			if v, exists := f.variables[variable]; exists && !declaredIn(s.Body, variable) {
				assigned[variable] = v
			}
		}
	}
	return assigned
}
