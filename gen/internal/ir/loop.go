package ir

import "slices"

// Loop repeats while any lane is Active, and sets its Variables to Next each
// time, in all lanes.
type Loop struct {
	Outer     *Loop
	Variables []*Value
	Active    *Value
	Next      []*Value
}

func (l *Loop) depth() int {
	if l == nil {
		return 0
	}
	return 1 + l.Outer.depth()
}

// Carry adds a variable to a loop and returns its value within the loop.
func (b *Builder) Carry(loop *Loop, width Width, varies bool) *Value {
	v := b.add(Value{Op: Carried, Width: width, Imm: uint64(len(loop.Variables)), In: loop, Varies: varies})
	loop.Variables = append(loop.Variables, v)
	return v
}

// Repeat runs a finished loop from the initial values and returns the final ones.
func (b *Builder) Repeat(loop *Loop, initial []*Value) []*Value {
	repeat := b.add(Value{Op: Repeat, Width: 32, Args: slices.Concat(initial, loop.readsOutside()), Loop: loop})
	final := make([]*Value, len(initial))
	for i, v := range initial {
		final[i] = b.add(Value{Op: LoopResult, Width: v.Width, Imm: uint64(i), Args: []*Value{repeat}})
	}
	return final
}

// readsOutside lists the values that the loop needs and does not change.
func (l *Loop) readsOutside() (outside []*Value) {
	seen := map[*Value]bool{}
	var visit func(values []*Value)
	visit = func(values []*Value) {
		for _, v := range values {
			if seen[v] {
				continue
			}
			if seen[v] = true; v.In == l {
				visit(v.Args)
			} else {
				outside = append(outside, v)
			}
		}
	}
	visit([]*Value{l.Active})
	visit(l.Next)
	return outside
}

// Prune drops the variables of loops that nothing needs. The front end keeps a
// copy of all that a lane holds as it leaves a loop, and most of that is dead.
func (p *Program) Prune() {
	needed, repeats := map[*Value]bool{}, map[*Loop]*Value{}
	var need func(values ...*Value)
	need = func(values ...*Value) {
		for _, v := range values {
			if needed[v] {
				continue
			}
			switch needed[v] = true; v.Op {
			case Repeat:
				repeats[v.Loop] = v
				need(v.Loop.Active)
			case LoopResult:
				need(v.Args[0], v.Args[0].Loop.Variables[v.Imm])
			case Carried:
				need(repeats[v.In].Args[v.Imm], v.In.Next[v.Imm])
			default:
				need(v.Args...)
			}
		}
	}
	need(p.Roots()...)

	// Walk reaches an inner loop before its outer one, and both before their results.
	variables := map[*Loop][]*Value{}
	Walk(p.Roots(), func(v *Value) {
		switch {
		case !needed[v]:
		case v.Op == Repeat:
			variables[v.Loop] = v.Loop.Variables
			v.keepVariables(needed)
		case v.Op == LoopResult:
			v.Imm = variables[v.Args[0].Loop][v.Imm].Imm
		}
	})
}

func (repeat *Value) keepVariables(needed map[*Value]bool) {
	loop := repeat.Loop
	var variables, initial, next []*Value
	for i, variable := range loop.Variables {
		if needed[variable] {
			variable.Imm = uint64(len(variables))
			variables, initial, next = append(variables, variable), append(initial, repeat.Args[i]), append(next, loop.Next[i])
		}
	}
	loop.Variables, loop.Next = variables, next
	repeat.Args = slices.Concat(initial, loop.readsOutside())
}
