package front

import (
	"go/ast"
	"go/types"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// execution is the symbolic runs of one algorithm or formula for one target.
type execution struct {
	source *Source
	b      *ir.Builder
	// fused is set if the code being run may use FMA.
	fused, asksFused bool
	// formula is nil for an algorithm.
	formula *Formula
	// intWidth is that of type int. In 32-bit lanes, a lane that overflows is left to Go.
	intWidth ir.Width

	globals  map[*types.Var]place
	tables   map[*value]*ir.Table // by their first row
	memories map[ir.Memory]*ir.Memory

	run   run
	path  *ir.Value // the lanes that reach the current statement
	left  *ir.Value // the lanes that this run has given up
	loop  *ir.Loop
	store store
	cells int
	// unordered lists the reads that Go may put before or after the calls of their statement.
	unordered []*local
	// operations and passes measure the run: its arithmetic on data, and its unrolled iterations.
	operations, passes int
}

func (s *Source) newExecution(b *ir.Builder) *execution {
	return &execution{
		source: s, b: b, fused: b.Fused, intWidth: 64,
		globals: map[*types.Var]place{}, tables: map[*value]*ir.Table{}, memories: map[ir.Memory]*ir.Memory{},
	}
}

// run says which conditions count as false.
type run uint8

const (
	hotRun  run = iota // the Unlikely and the Exotic ones
	warmRun            // the Exotic ones
	fullRun
)

// frame is one inlined call.
type frame struct {
	*execution
	caller *frame
	// function is the one whose text holds the code: for a literal, the one around it.
	function      *types.Func
	body          *ast.BlockStmt
	info          *types.Info
	typeArguments map[*types.TypeParam]types.Type
	variables     map[*types.Var]*cell
	results       *types.Tuple
	at            ast.Node
	// own is set in the library's own code, whose conversions are known to be in range.
	own bool
	// breakFrom and continueIn are the statements that these jumps mean without a label.
	breakFrom, continueIn ast.Stmt
	labeled               map[types.Object]ast.Stmt
	// firstCell and firstUnordered are where the frame's own entries start.
	firstCell, firstUnordered int
}

// Execution unwinds with a *Refusal or one of these.
type (
	// abandonedPath ends a branch whose lanes have all been given up.
	abandonedPath struct{}
	// needsWideInt ends an attempt with 32-bit lanes for int.
	needsWideInt struct{}
)

// catching runs body, and returns the value of type T that it panics with.
func catching[T any](body func()) (caught T, ok bool) {
	defer func() {
		problem := recover()
		if caught, ok = problem.(T); problem != nil && !ok {
			panic(problem)
		}
	}()
	body()
	return caught, false
}

// versions fills p with the three versions of what results returns.
func (e *execution) versions(p *ir.Program, results func() []*ir.Value) {
	version := func(kind run) (values []*ir.Value, left *ir.Value) {
		e.run, e.path, e.left, e.store = kind, e.b.Bool(true), e.b.Bool(false), store{}
		e.operations, e.passes = 0, 0
		if _, abandoned := catching[abandonedPath](func() { values = results() }); abandoned || e.left.IsConst(1) {
			return nil, e.b.Bool(true)
		}
		return values, e.left
	}
	p.Hot, p.Unusual = version(hotRun)
	p.Full, p.Rare = version(fullRun)
	p.Warm, p.Exotic = version(warmRun)
	p.Prune()
}

// giveUp records that this run's results do not hold for the current lanes
// where mask is set. Go computes the lanes that the full run gives up, and so
// that is also the way to a panic.
func (e *execution) giveUp(mask *ir.Value) {
	if mask.IsConst(0) {
		return
	}
	if e.left = e.b.Either(e.left, e.b.Both(e.path, mask)); mask.IsConst(1) {
		panic(abandonedPath{})
	}
}

// abandon gives up all current lanes, and does not return.
func (e *execution) abandon() { e.giveUp(e.b.Bool(true)) }

// under runs body for the lanes of mask, and reports whether they stay in
// vector code.
func (f *frame) under(mask *ir.Value, body func()) (survived bool) {
	frame, path, loop, run, fused, reads := *f, f.path, f.loop, f.run, f.fused, len(f.unordered)
	f.path = f.b.Both(path, mask)
	_, abandoned := catching[abandonedPath](body)
	*f, f.path, f.loop, f.run, f.fused = frame, path, loop, run, fused
	f.unordered = f.unordered[:min(reads, len(f.unordered))]
	return !abandoned
}

// Limits on one run, past which the generator would take minutes.
const (
	maxOperations = 50_000
	maxPasses     = 200_000
)

// counted returns v, after counting the operation that made it.
func (f *frame) counted(v value) value {
	if v.node != nil && v.node.Op != ir.Const {
		if f.operations++; f.operations > maxOperations {
			f.fail("with its calls inlined, the formula has more than %d operations; split it in two", maxOperations)
		}
	}
	return v
}
