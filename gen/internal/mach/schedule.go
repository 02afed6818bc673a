package mach

import (
	"cmp"
	"math"
	"slices"
)

// Cost is what the scheduler knows of an instruction, in cycles.
type Cost struct {
	Latency int
	// Ports is how many turns it takes of the arithmetic ports, and Divider how long it holds that.
	Ports, Divider int
}

// A scheduler orders instructions as a core with two arithmetic ports could start them.
// In lockstep, all copies would queue for the divider at once, and the instructions that
// wait for them would fill the core's window while its ports idle.
type scheduler struct {
	// now counts turns of a port, and so half cycles.
	now, dividerFree int
	readyAt          map[*Value]int
	unread           map[*Value]int
	live, registers  [Memory + 1]int
	ordered          []*Inst
}

const (
	turnsPerCycle = 2
	// lookahead is how many instructions may overtake a waiting one.
	lookahead = 96
)

// scheduled returns the instructions of a block in the order that its layout asks for.
func scheduled(backend Backend, insts []*Inst, l Loop) []*Inst {
	if !l.Scheduled {
		return insts
	}
	// The others are for constants, and for masks that the allocator moves.
	const spareVectors, spareMasks = 6, 1
	s := &scheduler{readyAt: map[*Value]int{}, unread: map[*Value]int{}}
	s.registers = [...]int{Vector: len(backend.Registers(Vector)) - spareVectors, Mask: len(backend.Registers(Mask)) - spareMasks, Memory: math.MaxInt}
	insts = needful(insts)
	for _, inst := range insts {
		for _, source := range inst.Src {
			s.unread[source]++
		}
	}
	// Nothing moves past an effect, such as a branch.
	for len(insts) > 0 {
		effect := slices.IndexFunc(insts, func(inst *Inst) bool { return inst.Dst == nil })
		s.place(byUrgency(insts[:effect], l))
		s.start(insts[effect])
		insts = insts[effect+1:]
	}
	return s.ordered
}

// byUrgency puts each copy Skew instructions behind the one before it. A comparison
// follows its operands at once, so that they need not wait in their registers.
func byUrgency(insts []*Inst, l Loop) []*Inst {
	turns := map[*Value]int{}
	for i, inst := range insts {
		turn := i + inst.copy*l.Skew*l.Copies
		if continuesMask := inst.Dst.Class == Mask && inst.Src[len(inst.Src)-1].Class == Mask; continuesMask {
			turn = 0
		}
		for _, source := range inst.Src {
			turn = max(turn, turns[source])
		}
		turns[inst.Dst] = turn
	}
	return slices.SortedStableFunc(slices.Values(insts), func(a, b *Inst) int { return cmp.Compare(turns[a.Dst], turns[b.Dst]) })
}

// place starts the most urgent instruction among those that can start first, until none is left.
func (s *scheduler) place(waiting []*Inst) {
	for _, inst := range waiting {
		s.readyAt[inst.Dst] = math.MaxInt
	}
	for len(waiting) > 0 {
		next, earliest := 0, s.startOf(waiting[0])
		for i := 1; i < min(len(waiting), lookahead) && earliest > s.now; i++ {
			if start := s.startOf(waiting[i]); start < earliest && s.hasRoomFor(waiting[i]) {
				next, earliest = i, start
			}
		}
		s.start(waiting[next])
		waiting = slices.Delete(waiting, next, next+1)
	}
}

func (s *scheduler) startOf(inst *Inst) int {
	start := s.now
	if inst.Cost.Divider > 0 {
		start = max(start, s.dividerFree)
	}
	for _, source := range inst.Src {
		start = max(start, s.readyAt[source])
	}
	return start
}

// hasRoomFor reports whether the result finds a register, which may be that of a source.
func (s *scheduler) hasRoomFor(inst *Inst) bool {
	class := inst.Dst.Class
	frees := func(v *Value) bool { return v.definition != nil && v.Class == class && s.unread[v] == 1 }
	return s.live[class] < s.registers[class] || slices.ContainsFunc(inst.Src, frees)
}

func (s *scheduler) start(inst *Inst) {
	start := s.startOf(inst)
	s.now, s.ordered = start+inst.Cost.Ports, append(s.ordered, inst)
	if inst.Cost.Divider > 0 {
		s.dividerFree = start + turnsPerCycle*inst.Cost.Divider
	}
	for _, source := range inst.Src {
		if s.unread[source]--; s.unread[source] == 0 && source.definition != nil {
			s.live[source.Class]--
		}
	}
	if inst.Dst != nil {
		s.readyAt[inst.Dst] = start + turnsPerCycle*inst.Cost.Latency
		s.live[inst.Dst.Class]++
	}
}
