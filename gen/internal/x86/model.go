package x86

import (
	"slices"
	"strings"
	"sync"

	"github.com/mthintrin/mthintrin/gen/internal/mach"
)

// This file is a rough model of how Intel's servers run 512-bit code. It serves only to choose
// among layouts of one loop, which all give the same results.

const (
	dispatchWidth = 4
	// The core holds so many instructions that wait for their operands, and so many in all.
	waitingRoom, reorderRoom = 60, 224
)

// ports is a set of the two ports that run 512-bit arithmetic, and the two that load.
type ports uint8

const (
	port0 ports = 1 << iota
	port5
	port2
	port3
)

// timing is what a kind of instruction takes.
type timing struct {
	// uses has the ports that each of its micro-ops may use.
	uses             []ports
	latency, divider int
}

var anyPort = []ports{port0 | port5}

// timings goes by the start of an instruction's name, and the first match counts.
var timings = []struct {
	prefixes string
	timing
}{
	{"VDIVPS", timing{[]ports{port0, port0, port5}, 18, 11}},
	{"VDIVPD", timing{[]ports{port0, port0, port5}, 23, 16}},
	{"VSQRTPS", timing{[]ports{port0, port0, port5}, 20, 12}},
	{"VSQRTPD", timing{[]ports{port0, port0, port5}, 32, 24}},
	{"VRCP VRSQRT", timing{[]ports{port0, port0, port5}, 8, 0}},
	{"VMOV VBROADCAST VEXTRACT", timing{}},
	{"VCVTPS2PD VCVTPD2 VCVTTPD2 VCVTDQ2PD", timing{[]ports{port0 | port5, port5}, 7, 0}},
	{"VRNDSCALE VPMULLD", timing{slices.Repeat(anyPort, 2), 8, 0}},
	{"VCMP VPCMP VPTEST VPERM VPMOV", timing{[]ports{port5}, 3, 0}},
	{"VUNPCK", timing{[]ports{port5}, 1, 0}},
	{"VPSLL VPSRL VPSRA K", timing{[]ports{port0}, 1, 0}},
	{"VP VBLEND VINSERT", timing{anyPort, 1, 0}},
	{"V", timing{anyPort, 4, 0}},
}

// knownTimings holds the timing of each name that was asked for.
var knownTimings sync.Map

func timingOf(op string) timing {
	if known, is := knownTimings.Load(op); is {
		return known.(timing)
	}
	found := timing{latency: 1}
	for _, kind := range slices.Backward(timings) {
		if slices.ContainsFunc(strings.Fields(kind.prefixes), func(prefix string) bool { return strings.HasPrefix(op, prefix) }) {
			found = kind.timing
		}
	}
	knownTimings.Store(op, found)
	return found
}

func costOf(op string) mach.Cost {
	t := timingOf(op)
	return mach.Cost{Latency: t.latency, Ports: len(t.uses), Divider: t.divider}
}

// modelled is an instruction as the model sees it.
type modelled struct {
	timing
	reads  []int // registers, as registerNumber counts them
	writes int
	loads  bool
}

// noRegister stands for all operands that the model does not follow.
const noRegister = 32 + 8

func registerNumber(o operand) int {
	switch o := o.(type) {
	case vector:
		return o.index
	case opmask:
		return 32 + int(o)
	}
	return noRegister
}

func model(in instr) modelled {
	m := modelled{timing: timingOf(in.op), writes: noRegister}
	for i, arg := range in.args {
		_, inMemory := arg.(memory)
		if i < len(in.args)-1 {
			m.reads, m.loads = append(m.reads, registerNumber(arg)), m.loads || inMemory
			continue
		}
		m.writes = registerNumber(arg)
		_, isVector := arg.(vector)
		merges := isVector && in.isMasked() && !strings.HasSuffix(in.op, zeroing) && !strings.HasPrefix(in.op, "VBLEND")
		if merges || strings.HasPrefix(in.op, "VF") || strings.HasPrefix(in.op, "VPTERNLOG") || strings.HasPrefix(in.op, "VPERMI2") {
			m.reads = append(m.reads, m.writes)
		}
	}
	return m
}

// core is the state of the model. Times are in cycles.
type core struct {
	dispatched int // in units of 1/dispatchWidth
	ready      [noRegister + 1]int
	busy       []ports // by cycle
	divider    int
	// waiting has the times at which the instructions in the waiting room leave it, in order.
	waiting []int
	retired []int
}

// HasModel implements mach.Simulator.
func (e *emitter) HasModel() bool { return e.evex() }

// Cycles implements mach.Simulator.
func (e *emitter) Cycles() float64 {
	var loop []modelled
	for _, in := range e.code {
		loop = append(loop, model(in))
	}
	var c core
	passes := 1 + 2*reorderRoom/max(1, len(loop))
	run := func() int {
		for range passes {
			for _, m := range loop {
				c.run(m)
			}
		}
		return c.retired[len(c.retired)-1]
	}
	warmedUp := run()
	return float64(run()-warmedUp) / float64(passes)
}

// run starts an instruction as early as those before it allow.
func (c *core) run(m modelled) {
	const loadLatency = 7
	c.dispatched++
	if len(c.waiting) == waitingRoom {
		c.dispatched, c.waiting = max(c.dispatched, dispatchWidth*c.waiting[0]), c.waiting[1:]
	}
	if oldest := len(c.retired) - reorderRoom; oldest >= 0 {
		c.dispatched = max(c.dispatched, dispatchWidth*c.retired[oldest])
	}
	start := c.dispatched / dispatchWidth
	if m.loads {
		start = c.takePort(start, port2|port3) + loadLatency
	}
	for _, register := range m.reads {
		start = max(start, c.ready[register])
	}
	if m.divider > 0 {
		start = max(start, c.divider)
		c.divider = start + m.divider
	}
	for _, allowed := range m.uses {
		start = c.takePort(start, allowed)
	}
	c.ready[m.writes], c.ready[noRegister] = start+m.latency, 0
	at, _ := slices.BinarySearch(c.waiting, start)
	c.waiting = slices.Insert(c.waiting, at, start)
	end := start + m.latency
	if len(c.retired) > 0 {
		end = max(end, c.retired[len(c.retired)-1])
	}
	c.retired = append(c.retired, end)
}

// takePort returns the first cycle from start on in which one of the ports is free.
func (c *core) takePort(start int, allowed ports) int {
	for cycle := start; ; cycle++ {
		for cycle >= len(c.busy) {
			c.busy = append(c.busy, 0)
		}
		if free := allowed &^ c.busy[cycle]; free != 0 {
			c.busy[cycle] |= free & -free
			return cycle
		}
	}
}
