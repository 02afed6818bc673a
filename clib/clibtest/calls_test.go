package clibtest

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/cpuid/v2"

	"github.com/mthintrin/mthintrin/accuracy/mpfr"
	"github.com/mthintrin/mthintrin/accuracy/ulp"
	"github.com/mthintrin/mthintrin/internal/dev/reference"
	"github.com/mthintrin/mthintrin/internal/isa"
	"github.com/mthintrin/mthintrin/tables"
)

// The records that call.c reads.
type (
	groupRecord  struct{ Signature, Bytes, Samples, Calls, Isolated uint32 }
	sampleRecord struct {
		X      [4]uint64
		N      int64
		Want   [2]uint64
		Normal uint64
	}
	callRecord struct {
		Name       [48]byte
		Convention convention
		Lanes      uint32
	}
)

func (s subject) sharesExponent() bool { return s.Name == "powi1" || s.Name == "powk1" }

// definition returns the name under which MPFR and the vectors know the function.
func (s subject) definition() string {
	if s.sharesExponent() {
		return strings.TrimSuffix(s.Name, "1")
	}
	return s.Name
}

// signature returns the subject's value of call.c's enum.
func (s subject) signature() uint32 {
	i := slices.Index([]tables.Signature{tables.Unary, tables.ToReal, tables.Binary, tables.Pair, tables.Power32, tables.Power64}, s.Signature)
	if s.sharesExponent() {
		i += 2
	}
	return uint32(i)
}

func (s subject) bits(x float64) uint64 {
	if s.elem.Part() == isa.Float32 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

func (s subject) float(bits uint64) float64 {
	if s.elem.Part() == isa.Float32 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

func (s subject) leastNormal() float64 { return math.Ldexp(1, ulp.FormatOf(s.elem.Part()).MinExp) }

func (s subject) samples(cell tables.Cell, inputs []ulp.Input) (records []sampleRecord) {
	algorithm := reference.Of(cell)
	for _, in := range inputs {
		want := algorithm(in)
		r := sampleRecord{N: in.N, Want: [2]uint64{s.bits(want[0]), s.bits(want[1])}, Normal: 1}
		for i, x := range in.X {
			r.X[i] = s.bits(x)
		}
		for _, x := range []float64{in.X[0], in.X[1], want[0], want[1]} {
			if x != 0 && math.Abs(x) < s.leastNormal() {
				r.Normal = 0
			}
		}
		records = append(records, r)
	}
	return records
}

// job is the calls to check at one level.
type job struct {
	level    isa.Level
	wanted   func(call) bool
	inputs   func(*testing.T, subject) []ulp.Input
	isolated bool
	// relaxedAs, if set, is the column whose bits the calls must give.
	relaxedAs *isa.Mode
}

// planned is a call of a job, with all that judging its results takes.
type planned struct {
	subject
	call
	inputs []ulp.Input
}

func (j job) path() string {
	if j.isolated {
		return "testdata/isolated." + j.level.String()
	}
	return "testdata/together." + j.level.String()
}

func (j job) write(t *testing.T, dir string) map[string]planned {
	var file bytes.Buffer
	plan := map[string]planned{}
	served, _ := subjects(t)
	for _, s := range served {
		if !slices.ContainsFunc(s.calls, j.wanted) {
			continue
		}
		inputs, groups := j.inputs(t, s), map[tables.Cell][]callRecord{}
		for _, c := range s.calls {
			if j.wanted(c) && inputs != nil {
				if j.relaxedAs != nil {
					c.mode = *j.relaxedAs
				}
				record := callRecord{Convention: c.convention, Lanes: uint32(lanes(s.elem, c.shape))}
				if strings.HasPrefix(c.name, "_ZGVnN2") {
					record.Lanes = 2 // of floats too, which then fill half a register
				}
				copy(record.Name[:], c.name)
				cell := s.Rows[s.elem][j.level][j.level.Serving(c.shape)].Cells[s.column(c)]
				groups[cell], plan[c.name] = append(groups[cell], record), planned{s, c, inputs}
			}
		}
		for _, cell := range slices.SortedFunc(maps.Keys(groups), func(a, b tables.Cell) int { return cmp.Compare(a.String(), b.String()) }) {
			header := groupRecord{s.signature(), uint32(s.elem.Part().Bits() / 8), uint32(len(inputs)), uint32(len(groups[cell])), 0}
			if j.isolated {
				header.Isolated = 1
			}
			for _, record := range []any{header, s.samples(cell, inputs), groups[cell]} {
				check(t, binary.Write(&file, binary.LittleEndian, record))
			}
		}
	}
	check(t, os.MkdirAll(filepath.Join(dir, "testdata"), 0o777))
	check(t, os.WriteFile(filepath.Join(dir, j.path()), file.Bytes(), 0o666))
	return plan
}

// keepsBound judges a result that flushing made differ from Go's.
func (p planned) keepsBound(t *testing.T, result int, in ulp.Input, got float64) bool {
	f, err := mpfr.New(p.definition())
	check(t, err)
	truth := f.Truth(result, p.elem, in)
	size := math.Abs(truth.Nearest)
	underflows := size < p.leastNormal() && (size != 0 || truth.Residual != 0) || size == p.leastNormal() && truth.Residual*truth.Nearest < 0
	return underflows || truth.Within(got, p.Promise(p.mode).MaxULP)
}

// runJobs runs the caller once, by a command that may begin with a runner.
func runJobs(t *testing.T, command []string, jobs ...job) {
	dir, plans := t.TempDir(), map[string]map[string]planned{}
	for _, j := range jobs {
		plans[j.path()], command = j.write(t, dir), append(command, j.path())
	}
	o := attempt(t, dir, command...)
	if o.status == 125 && os.Getenv("CI") != "true" {
		t.Skip("NOT RUN: ", o.stderr)
	}
	if o.status != 0 {
		t.Fatalf("status %d: %s", o.status, o.stderr)
	}
	for _, j := range jobs {
		done := fmt.Sprintf("%s: %d calls", j.path(), len(plans[j.path()]))
		contains(t, o.stderr, done+"\n", fmt.Sprintf("%s, counted\nmthintrin: calls by type, at level %s\n", done, j.level))
		t.Log(done)
	}
	reported := map[string]bool{}
	for line := range strings.Lines(o.stdout) {
		var path, name string
		var flushing, result, sample int
		var bits uint64
		_, err := fmt.Sscan(line, &path, &name, &flushing, &result, &sample, &bits)
		check(t, err)
		p := plans[path][name]
		kind, in, got := fmt.Sprint(path, p.Name, p.elem, p.mode, flushing), p.inputs[sample], p.float(bits)
		if !reported[kind] && (flushing == 0 || p.convention >= arrays || p.inHeader() || !p.keepsBound(t, result, in, got)) {
			reported[kind] = true
			t.Errorf("%s, %s at %s, flushing %d: result %d of %x %d is %x", name, p.mode, filepath.Base(path), flushing, result, in.X, in.N, got)
		}
	}
}

// nativeLevels returns those that this CPU runs, by another detection than the library's.
func nativeLevels() []isa.Level {
	levels := []isa.Level{isa.EM64T}
	for i, features := range [][]cpuid.FeatureID{
		{cpuid.SSE4}, {cpuid.AVX}, {cpuid.FMA4}, {cpuid.AVX2, cpuid.FMA3}, {cpuid.AVX512F},
		{cpuid.AVX512F, cpuid.AVX512DQ, cpuid.AVX512BW, cpuid.AVX512VL},
	} {
		if cpuid.CPU.Supports(features...) {
			levels = append(levels, isa.SSE4+isa.Level(i))
		}
	}
	return levels
}

func bestLevel() isa.Level { return slices.Max(nativeLevels()) }

// callableOn chooses the calls whose registers a CPU has.
func callableOn(cpu isa.Level) func(call) bool {
	return func(c call) bool { return c.takesArrays() || cpu.Has(c.shape) }
}

func TestCallsEqualGo(t *testing.T) {
	begin(t)
	caller := compileCaller(t, linkShared()...)
	for _, level := range nativeLevels() {
		t.Run(level.String(), func(t *testing.T) {
			runJobs(t, []string{caller}, job{level: level, wanted: callableOn(bestLevel()), inputs: committed(math.MaxInt)})
		})
	}
}

func TestCallsEqualGoUnderEmulation(t *testing.T) {
	begin(t)
	runner := os.Getenv("MTH_RUNNER")
	if runner == "" {
		t.Skip("MTH_RUNNER is not set")
	}
	caller := compileCaller(t, "-static", "-s", archive())
	// Only a CPU without AVX2 shows that libmvec's class d needs no more than AVX.
	for _, cpu := range []isa.Level{isa.AVX512, isa.AVX512KNL, isa.AVXFMA4, isa.AVX, isa.EM64T} {
		if cpu > isa.AVX && slices.Contains(nativeLevels(), cpu) {
			continue
		}
		t.Run(cpu.String(), func(t *testing.T) {
			t.Parallel()
			jobs := []job{{level: cpu, wanted: callableOn(cpu), inputs: committed(64)}}
			if cpu > isa.AVX {
				widest := func(c call) bool { return c.shape == cpu.Widest() && c.convention < arrays }
				jobs = append(jobs, job{level: cpu, wanted: widest, inputs: everyBinade(32), isolated: true})
			}
			for level := isa.EM64T; cpu == isa.AVX512 && level <= isa.AVX2; level++ {
				if cpu.Runs(level) {
					jobs = append(jobs, job{level: level, wanted: func(c call) bool { return c.shape >= isa.V512 && !c.takesArrays() }, inputs: committed(32)})
				}
			}
			runJobs(t, []string{runner, cpu.String(), caller, "first"}, jobs...)
		})
	}
}

// call.c checks the registers of every other call of SVML's names.
func TestBindingKeepsIntelRegisters(t *testing.T) {
	begin(t)
	run(t, compileCaller(t, linkShared()...), "first")
}

func TestOverlappingArrays(t *testing.T) {
	beginAnywhere(t)
	program := compile(t, "gcc testdata/overlap.c", linkShared()...)
	run(t, program)
	refused := attempt(t, t.TempDir(), program, "destinations")
	contains(t, refused.stderr, "array call on 100 elements: the two destinations overlap")
	if refused.status == 0 {
		t.Error("the program went on after a call that lost results")
	}
}

// Flushing can harm only a main path, and only where an intermediate is subnormal.
func TestFlushingKeepsBounds(t *testing.T) {
	begin(t)
	caller := compileCaller(t, linkShared()...)
	libmvec := func(c call) bool { return c.inLibmvec() && c.shape == isa.V128 }
	narrowest := func(c call) bool { return c.shape == isa.V128 && c.convention != complexVector }
	for _, level := range slices.Compact([]isa.Level{isa.EM64T, bestLevel()}) {
		runJobs(t, []string{caller}, job{level: level, wanted: narrowest, inputs: nearUnderflow, isolated: true})
		for _, mode := range []isa.Mode{isa.Fast, isa.Precise} {
			runJobs(t, []string{"MTH_I_RELAXED=" + mode.String(), caller}, job{level, libmvec, nearUnderflow, true, &mode})
		}
	}
}

func TestUnservedCallsAreNamed(t *testing.T) {
	begin(t)
	caller := compileCaller(t, "-static", archive())
	modes := map[string]string{"f": "fast", "r": "relaxed", "p": "precise"}
	_, unserved := subjects(t)
	if len(unserved) != 300 {
		t.Errorf("%d names have no rows, but libpgmath has 300 such", len(unserved))
	}
	for _, name := range unserved {
		part := complexName.FindStringSubmatch(name)
		typ := part[2] + "v" + part[4] + strings.TrimSuffix(part[5], "v")
		if part[4]+part[5] == "1" {
			typ = part[2] + "s"
		}
		o := attempt(t, "", caller, name)
		contains(t, o.stderr, fmt.Sprintf("__math_dispatch_error: no kernel for %s on type %s in %s mode", part[3], typ, modes[part[1]]))
		if o.status != 1 {
			t.Errorf("%s ended with status %d", name, o.status)
		}
	}
}
