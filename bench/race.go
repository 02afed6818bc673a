package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mthintrin/mthintrin/accuracy/measure"
	"github.com/mthintrin/mthintrin/internal/dev/catalogue"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// timing is the best nanoseconds per element of all contestants, for one
// function and type. Zero stands for one that is absent.
type timing struct {
	Function     string
	Elem         isa.Elem
	Ours         [isa.NumModes]float64
	Scalar, Math float64
	// Peers is by class, and holds the fastest of that or a stricter one.
	Peers [fourULP + 1]peerTime
}

type peerTime struct {
	Name string
	Time float64
}

func better(best *float64, time float64) bool {
	improves := time > 0 && (*best == 0 || time < *best)
	if improves {
		*best = time
	}
	return improves
}

// pool keeps the best of two runs.
func (t *timing) pool(other timing) {
	for mode, time := range other.Ours {
		better(&t.Ours[mode], time)
	}
	better(&t.Scalar, other.Scalar)
	better(&t.Math, other.Math)
	for c, peer := range other.Peers {
		t.addPeer(class(c), peer)
	}
}

func (t *timing) addPeer(c class, peer peerTime) {
	for ; c <= fourULP; c++ {
		if better(&t.Peers[c].Time, peer.Time) {
			t.Peers[c].Name = peer.Name
		}
	}
}

// race times a function. Without peers it times only us and Go's math.
func race[T measure.Float](set catalogue.Set[T], f *tables.Function, p *peers, rounds int) (timing, error) {
	random := rand.New(rand.NewPCG(rand.Uint64(), 0))
	operands := catalogue.Operands[T](f.Name, catalogue.WorkloadSize, random)
	calls := set.Modes[f.Name]
	t := timing{Function: f.Name, Elem: set.Elem}

	contestants := []func(*measure.Slices[T]){calls[0].To, calls[1].To, calls[2].To, loopInC[T](nil, nothing, 0)}
	const emptyCall = 3
	var entries []entry
	if p != nil {
		entries = p.entries(f, set.Elem)
	}
	for _, e := range entries {
		run := loopInC[T](e.library.find(e.symbol), e.convention, p.vectorBytes)
		if !agree(operands, f.Signature.Results(), run, calls[isa.Precise].To) {
			return t, fmt.Errorf("%s does not compute %s: is its calling convention right?", e.symbol, f.Name)
		}
		contestants = append(contestants, run)
	}
	times := catalogue.Race(operands, rounds, random, contestants...)
	copy(t.Ours[:], times)
	for i, e := range entries {
		t.addPeer(e.class, peerTime{e.peer, times[emptyCall+1+i] - times[emptyCall]})
	}

	// The scalar loops are so much slower that they would use up the run.
	scalar := calls[isa.Fast].Scalar
	if scalar == nil {
		scalar = func(*measure.Slices[T]) {}
	}
	times = catalogue.Race(operands, 1+rounds/8, random, catalogue.MathLoop[T](f.Name), scalar)
	if t.Math = times[0]; calls[isa.Fast].Scalar != nil {
		t.Scalar = times[1]
	}
	return t, nil
}

// agree guards against timing a routine that is called wrongly.
func agree[T measure.Float](s *measure.Slices[T], results int, theirs, ours func(*measure.Slices[T])) bool {
	outcome := func(run func(*measure.Slices[T])) []T {
		clear(s.Dst[0])
		clear(s.Dst[1])
		run(s)
		return slices.Concat(s.Dst[:results]...)
	}
	return slices.EqualFunc(outcome(theirs), outcome(ours), func(a, b T) bool {
		return math.Abs(float64(a-b)) <= 1e-5*math.Abs(float64(b))
	})
}
