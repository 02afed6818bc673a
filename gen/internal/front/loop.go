package front

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"maps"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// loopParts is a for or a range statement, after its start.
type loopParts struct {
	ast.Stmt
	condition func() *ir.Value
	body      func() outcome
	post      func()
}

func (f *frame) forLoop(s *ast.ForStmt) outcome {
	f.statement(s.Init)
	outer := f.loop
	return f.runLoop(loopParts{
		Stmt: s,
		condition: func() *ir.Value {
			if s.Cond == nil {
				return f.b.Bool(true)
			}
			return f.eval(s.Cond).node
		},
		body: func() outcome { return f.statement(s.Body) },
		post: func() {
			// Each pass has its own variables. Nothing that refers to them outlives a pass of a repeated loop.
			for _, name := range declaredBy(s.Init) {
				variable, _ := f.info.Defs[name].(*types.Var)
				if c := f.variables[variable]; c != nil && c.escapes && f.loop == outer {
					current := f.store[c]
					f.endPassOf(variable)
					f.declare(variable, current)
				}
			}
			f.statement(s.Post)
		},
	})
}

const sharedByPasses = "before Go 1.22 all passes of a loop share its variables, and a pointer or a closure keeps this one beyond its pass; copy it in the loop's body"

// endPassOf spoils a loop's variable as the last pass had it, in code that is older than the rule that each pass has its own.
func (f *frame) endPassOf(variable *types.Var) {
	language := f.function.Pkg().GoVersion()
	if c := f.variables[variable]; c != nil && c.escapes && language != "" && version.Compare(language, "go1.22") < 0 {
		f.store[c] = value{unusable: sharedByPasses}
	}
}

func declaredBy(s ast.Stmt) (names []*ast.Ident) {
	if assignment, ok := s.(*ast.AssignStmt); ok && assignment.Tok == token.DEFINE {
		for _, target := range assignment.Lhs {
			names = append(names, target.(*ast.Ident))
		}
	}
	return names
}

func (f *frame) rangeLoop(s *ast.RangeStmt) outcome {
	var over, count value
	switch shape := f.typeOf(s.X).Underlying().(type) {
	case *types.Basic:
		count = f.usable(f.eval(s.X))
	case *types.Signature:
		f.fail("a range over a function cannot be compiled; range over an integer, an array or a slice")
	case *types.Array: // Go ranges over a copy
		over = f.slice(placeOf(f.eval(s.X)), int(shape.Len()))
	default:
		over = f.elements(s.X)
	}
	if over.target != nil {
		count = over.parts[sliceLength]
	}
	counter := f.newCell(f.small(count.kind, 0))
	targets := slices.DeleteFunc([]ast.Expr{s.Key, s.Value}, func(e ast.Expr) bool { return e == nil })
	return f.runLoop(loopParts{
		Stmt:      s,
		condition: func() *ir.Value { return f.compare(token.LSS, count.kind, f.store[counter].node, count.node) },
		body: func() outcome {
			for _, target := range targets {
				name, _ := target.(*ast.Ident)
				variable, _ := f.info.Defs[name].(*types.Var)
				f.endPassOf(variable)
			}
			f.assign(targets, func() []value {
				values := []value{f.store[counter]}
				if s.Value != nil {
					values = append(values, f.elementInRange(over, values[0]).load(f))
				}
				return values[:len(targets)]
			})
			return f.statement(s.Body)
		},
		post: func() {
			f.store[counter] = count.with(f.b.Logic(ir.Add, f.store[counter].node, f.small(count.kind, 1).node))
		},
	})
}

// runLoop tests the condition once before the loop, and then at the end of each pass.
func (f *frame) runLoop(l loopParts) outcome {
	ended := f.sequence(f.breakUnless(l, l.condition()), func() outcome {
		if unrolled, ok := f.tryUnrolling(l); ok {
			return unrolled
		}
		return f.repeat(l)
	})
	return f.arrive(ended, destination{token.BREAK, l.Pos()})
}

func (f *frame) breakUnless(l loopParts, condition *ir.Value) outcome {
	return f.branch(condition, f.fellThrough, func() outcome { return f.jumpTo(destination{token.BREAK, l.Pos()}) })
}

// pass runs the body, the post statement and the condition, which it shows to tested.
func (f *frame) pass(l loopParts, tested func(condition *ir.Value)) outcome {
	if f.passes++; f.passes > maxPasses {
		f.fail("the loops are nested too deeply to be compiled; move the inner ones out of the formula, or merge them")
	}
	breakFrom, continueIn := f.breakFrom, f.continueIn
	f.breakFrom, f.continueIn = l.Stmt, l.Stmt
	body := l.body()
	f.breakFrom, f.continueIn = breakFrom, continueIn
	return f.sequence(f.arrive(body, destination{token.CONTINUE, l.Pos()}), func() outcome {
		l.post()
		condition := f.ordered(func() []value { return []value{boolean(l.condition())} })[0].node
		tested(condition)
		return f.breakUnless(l, condition)
	})
}

// Unrolling stops at so many passes, inner loops' too. In a formula it also stops at
// so many operations, and sooner if lanes leave early, since a repeated loop then ends with the last.
const (
	maxUnrolledPasses     = 256
	maxUnrolledOperations = 400
	maxUnrolledWithExits  = 80
)

// tooLong ends the attempt to unroll a loop.
type tooLong struct{}

// tryUnrolling leaves no trace if the loop's condition depends on the data, or if it is too long.
func (f *frame) tryUnrolling(l loopParts) (ended outcome, ok bool) {
	frame, before := *f, *f.execution
	variables, store := maps.Clone(f.variables), maps.Clone(f.store)
	operationLimit := maxUnrolledOperations
	stopIf := func(stop bool) {
		if stop {
			panic(tooLong{})
		}
	}
	var unroll func() outcome
	unroll = func() outcome {
		pass := f.pass(l, func(condition *ir.Value) { stopIf(condition.Op != ir.Const) })
		if pass.away.Op != ir.Const {
			operationLimit = maxUnrolledWithExits
		}
		return f.sequence(pass, func() outcome {
			stopIf(f.passes-before.passes >= maxUnrolledPasses || !f.own && f.operations-before.operations > operationLimit)
			return unroll()
		})
	}
	if _, stopped := catching[tooLong](func() { ended = unroll() }); !stopped {
		return ended, true
	}
	before.cells, before.asksFused = f.cells, f.asksFused
	*f, *f.execution = frame, before
	f.variables, f.store = variables, store
	return outcome{}, false
}
