package mach

import (
	"math"
	"slices"
)

// allocator assigns registers in one pass over straight-line code. When none is
// free it evicts the value whose next use is furthest away.
type allocator struct {
	backend   Backend
	usable    [Memory][]int
	holder    [Memory][32]*Value
	pinned    [Memory][32]bool
	freeSlots []int
	now       int
	Usage
}

// Usage is what a routine needs of the machine.
type Usage struct {
	Slots, Spills int
}

// needful drops the instructions whose results nothing uses.
func needful(insts []*Inst) (kept []*Inst) {
	needed := map[*Value]bool{}
	for _, inst := range slices.Backward(insts) {
		if inst.Dst == nil || needed[inst.Dst] {
			kept = append(kept, inst)
			for _, v := range inst.Src {
				needed[v] = true
			}
		}
	}
	slices.Reverse(kept)
	return kept
}

// live is needful, and records each use.
func live(insts []*Inst) []*Inst {
	kept, needed := needful(insts), map[*Value]bool{}
	for _, inst := range kept {
		for _, v := range inst.Src {
			needed[v] = true
		}
	}
	for at, inst := range kept {
		for _, v := range slices.Concat(inst.Src, inst.keeps) {
			if needed[v] && (len(v.uses) == 0 || v.uses[len(v.uses)-1] != at) {
				v.uses = append(v.uses, at)
			}
		}
	}
	return kept
}

// allocate emits insts. The arguments start in the registers from FirstOperand.
func allocate(backend Backend, insts []*Inst, arguments []*Value) Usage {
	return allocateAbove(0, backend, insts, arguments)
}

// allocateAbove leaves so many of the first slots alone.
func allocateAbove(reserved int, backend Backend, insts []*Inst, arguments []*Value) Usage {
	a := &allocator{backend: backend, usable: [Memory][]int{backend.Registers(Vector), backend.Registers(Mask)}, Usage: Usage{Slots: reserved}}
	insts = live(insts)
	for i, v := range arguments {
		if len(v.uses) > 0 {
			a.occupy(v, FirstOperand+i)
		}
	}
	for at, inst := range insts {
		a.now, a.pinned = at, [Memory][32]bool{}
		if inst.flush {
			a.flush()
		}
		a.emit(inst)
	}
	return a.Usage
}

func (a *allocator) emit(inst *Inst) {
	a.shareConstants(inst)
	tie := a.chooseTie(inst)
	o := Operands{Src: a.placeSources(inst, tie)}
	for range inst.Temps {
		o.Temp = append(o.Temp, a.take(Vector))
	}
	if tie >= 0 {
		source := inst.Src[tie]
		if o.Dst = o.Src[tie]; source.register == 0 || !a.dies(source) {
			o.Dst = a.take(inst.Dst.Class)
			a.backend.Move(o.Dst, o.Src[tie])
			o.Src[tie] = o.Dst
		}
	}
	slots := a.retire(inst)
	switch {
	case inst.Dst == nil:
	case inst.Dst.Class == Memory:
		inst.Dst.Home = a.slot(Vector)
		o.Dst = inst.Dst.Home
	default:
		if tie < 0 {
			o.Dst = a.take(inst.Dst.Class)
		}
		a.occupy(inst.Dst, o.Dst.Index)
	}
	inst.Emit(o)
	a.freeSlots = append(a.freeSlots, slots...)
}

// shareConstants loads a constant that several interleaved vectors are about to
// read, if that spills nothing: a core has fewer load ports than arithmetic ones.
func (a *allocator) shareConstants(inst *Inst) {
	const manyRegisters, soon = 32, 8
	readers, within := 3, soon
	if len(a.usable[Vector]) == manyRegisters && len(inst.Mem) > 0 {
		// There is room to keep it, and the vectors of a scheduled block read it far apart.
		readers, within = 2, 128
	}
	for _, v := range inst.Src {
		if v.Home.Kind != Pool || v.register != 0 || len(v.uses) < readers || v.uses[readers-1] > a.now+within {
			continue
		}
		spare := func(index int) bool {
			holder := a.holder[Vector][index]
			return holder == nil || holder.Home.Kind == Pool && holder.uses[0] > a.now+soon
		}
		if slices.ContainsFunc(a.usable[Vector], spare) {
			loaded := a.take(Vector)
			a.backend.Move(loaded, v.Home)
			a.occupy(v, loaded.Index)
		}
	}
}

// chooseTie prefers a source that needs no copy, then one that needs a load anyway.
func (a *allocator) chooseTie(inst *Inst) int {
	for _, i := range inst.Ties {
		if v := inst.Src[i]; v.register != 0 && a.dies(v) {
			return i
		}
	}
	for _, i := range inst.Ties {
		if inst.Src[i].register == 0 {
			return i
		}
	}
	if len(inst.Ties) > 0 {
		return inst.Ties[0]
	}
	return -1
}

func (a *allocator) placeSources(inst *Inst, tie int) []Place {
	inMemory := -1
	for _, i := range inst.Mem {
		v := inst.Src[i]
		// An array may be unaligned, so reading it twice costs more than a register.
		if i != tie && v.register == 0 && !v.MustLoad && (v.Home.Kind != Argument || a.dies(v)) {
			inMemory = i
		}
	}
	for _, v := range inst.Src {
		if v.register != 0 {
			a.pinned[v.Class][v.register-1] = true
		}
	}
	for i, v := range inst.Src {
		if v.register == 0 && v.Class != Memory && i != inMemory && i != tie {
			loaded := a.take(v.Class)
			a.backend.Move(loaded, v.Home)
			a.occupy(v, loaded.Index)
		}
	}
	places := make([]Place, len(inst.Src))
	for i, v := range inst.Src {
		places[i] = v.place()
	}
	return places
}

func (v *Value) place() Place {
	if v.register == 0 {
		return v.Home
	}
	return Place{Kind: Register, Class: v.Class, Index: v.register - 1}
}

func (a *allocator) dies(v *Value) bool { return v.uses[len(v.uses)-1] == a.now }

// retire frees the registers of the values that inst reads last, and returns
// their slots, which are free only after it.
func (a *allocator) retire(inst *Inst) (slots []int) {
	for _, v := range slices.Concat(inst.Src, inst.keeps) {
		if len(v.uses) == 0 || v.uses[0] != a.now {
			continue
		}
		if v.uses = v.uses[1:]; len(v.uses) > 0 {
			continue
		}
		if v.register != 0 {
			a.pinned[v.Class][v.register-1] = false
			a.vacate(v)
		}
		if v.Home.Kind == Slot && !v.reserved {
			slots = append(slots, v.Home.Index)
		}
	}
	return slots
}

func (a *allocator) occupy(v *Value, index int) {
	a.holder[v.Class][index], v.register = v, index+1
}

func (a *allocator) vacate(v *Value) {
	a.holder[v.Class][v.register-1], v.register = nil, 0
}

// take returns a register, pinned until the instruction is done.
func (a *allocator) take(class Class) Place {
	best, furthest := -1, -1
	for _, index := range a.usable[class] {
		distance := math.MaxInt
		if v := a.holder[class][index]; v != nil {
			if distance = v.uses[0] - a.now; v.Home.Kind != Nowhere {
				distance = 4*distance + 16 // evicting it needs no store
			}
			if v.Home.Kind == Pool && v.uses[0] > a.now+4 {
				distance += 1 << 20 // an idle constant goes before anything else
			}
		}
		if !a.pinned[class][index] && distance > furthest {
			best, furthest = index, distance
		}
	}
	a.evict(a.holder[class][best])
	a.pinned[class][best] = true
	return Place{Kind: Register, Class: class, Index: best}
}

func (a *allocator) evict(v *Value) {
	if v == nil {
		return
	}
	if v.Home.Kind == Nowhere {
		v.Home = a.slot(v.Class)
		a.backend.Move(v.Home, v.place())
		a.Spills++
	}
	a.vacate(v)
}

func (a *allocator) flush() {
	for class := range a.holder {
		for _, v := range a.holder[class] {
			a.evict(v)
		}
	}
}

func (a *allocator) slot(class Class) Place {
	place := Place{Kind: Slot, Class: class, Index: a.Slots}
	if last := len(a.freeSlots) - 1; last >= 0 {
		place.Index, a.freeSlots = a.freeSlots[last], a.freeSlots[:last]
	} else {
		a.Slots++
	}
	return place
}
