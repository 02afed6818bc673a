package front

import (
	"go/types"
	"slices"

	"github.com/mthintrin/mthintrin/gen/internal/ir"
)

// Compile translates an algorithm, a function of scalars, for a target with these features.
func (s *Source) Compile(algorithm *types.Func, features ir.Features) (program *ir.Program, err error) {
	features.Fused = features.Fused && !s.Unfused(algorithm)
	refusal, refused := catching[*Refusal](func() {
		program = s.execute(algorithm, ir.NewBuilder(features))
		if slices.ContainsFunc(slices.Concat(program.Arguments, program.Results), func(o ir.Operand) bool { return o.Width != 16 }) {
			return
		}
		b := ir.NewBuilder(features)
		b.ShortLanes = true
		if short := s.execute(algorithm, b); short.Widest() == 16 && short.Unusual.IsConst(0) {
			program = short
		}
	})
	if refused {
		return nil, refusal
	}
	return program, program.Verify(features)
}

func (s *Source) execute(algorithm *types.Func, b *ir.Builder) *ir.Program {
	top, program := s.newExecution(b).outside(algorithm), &ir.Program{}
	arguments := top.bindOperands(algorithm.Signature(), program)
	top.versions(program, func() []*ir.Value {
		return top.pack(program.Results, top.inline(&callee{function: algorithm}, arguments))
	})
	if program.Unusual.IsConst(1) {
		top.fail("every lane is Unlikely or goes to a lanewise function")
	}
	program.AsksFused = top.asksFused && !s.Unfused(algorithm)
	return program
}

// outside returns the frame that calls the function being compiled.
func (e *execution) outside(function *types.Func) *frame {
	return &frame{execution: e, function: function, at: e.source.functions[function].decl.Name}
}
