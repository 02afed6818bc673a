package impl_test

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"reflect"
	"testing"
	"unsafe"

	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/dev/guard"
	"github.com/mthintrin/mthintrin/internal/isa"
)

const (
	longest   = 3*abi.MaxBlock + 3
	unwritten = 0xa5
)

// kernel is a abi.Kernel of any signature.
type kernel struct {
	lane, scalar reflect.Value
	loop         func(*abi.Job)
}

// array is an operand's elements.
type array struct {
	elem  reflect.Type
	bytes []byte
}

func (a array) bytesOf(i int) []byte { return a.bytes[i*int(a.elem.Size()):][:a.elem.Size()] }
func (a array) at(i int) reflect.Value {
	return reflect.NewAt(a.elem, unsafe.Pointer(&a.bytesOf(i)[0])).Elem()
}

func (a array) holds(i int, v reflect.Value) bool {
	other := array{a.elem, make([]byte, a.elem.Size())}
	other.at(0).Set(v)
	return bytes.Equal(a.bytesOf(i), other.bytes)
}

var noTies = flag.Bool("noties", false, "convert no float32 that lies halfway between two float16 values")

var (
	random  = rand.New(rand.NewPCG(2, 2))
	regions [abi.MaxArguments + abi.MaxResults]guard.Region

	shortEdges = []uint64{0, 1, 0x3ff, 0x400, 0x7bff, 0x7c00, 0x7c01, 0x7e00, 0x7fff, 0x8000, 0x8001, 0xfd55, 0xffff}
	floatEdges = []uint64{1, 0x33000000, 0x33000001, 0x387fe000, 0x3f801000, 0x3f803000, 0x477fefff, 0x477ff000, 0x7f800000, 0xff800001}
)

func newArray(region int, elem reflect.Type, n int, atEnd bool) array {
	if regions[region] == nil {
		regions[region] = guard.New(16 * longest)
	}
	a := array{elem, guard.Slice[byte](regions[region], n*int(elem.Size()), atEnd)}
	for i := range a.bytes {
		a.bytes[i] = unwritten
	}
	return a
}

// randomize gives floats this standard deviation.
func randomize(v reflect.Value, spread float64) {
	bits := random.Uint64()
	if edges := map[uintptr][]uint64{2: shortEdges, 4: floatEdges}[v.Type().Size()]; edges != nil && random.IntN(4) == 0 {
		bits = edges[random.IntN(len(edges))]
	}
	if v.Kind() == reflect.Uint32 && *noTies {
		bits |= 1
	}
	switch {
	case v.CanComplex():
		v.SetComplex(complex(spread*random.NormFloat64(), spread*random.NormFloat64()))
	case v.CanFloat():
		v.SetFloat(spread * random.NormFloat64())
	case v.CanInt():
		v.SetInt(int64(bits))
	default:
		v.SetUint(bits)
	}
}

func TestOperandProbesEqualGo(t *testing.T) {
	for name, op := range operandProbes {
		t.Run(name, func(t *testing.T) {
			op := reflect.ValueOf(op)
			bound := op.FieldByName("Kernels").Index(bind.Kernel(op.FieldByName("ID").Interface().(abi.OpID), bind.Widest, isa.Fast))
			k := kernel{bound.FieldByName("Lane"), bound.FieldByName("Scalar"), bound.FieldByName("Loop").Interface().(func(*abi.Job))}
			for n := 1; n <= 18; n++ {
				k.check(t, n, 30, n%2 == 0, abi.Linear)
			}
			k.check(t, longest, 3, true, abi.Linear) // no float is unusual
			k.check(t, longest, 30, true, abi.Linear)
			if k.lane.Type().NumIn() > 1 {
				k.check(t, longest, 3, false, 0)
			}
		})
	}
}

// check runs the kernel on n elements beside guard pages. Its last argument
// has this Wrap.
func (k kernel) check(t *testing.T, n int, spread float64, atEnd bool, wrap int) {
	job := abi.Job{End: n}
	var arguments, results []array
	for i := range k.lane.Type().NumIn() {
		a := newArray(i, k.lane.Type().In(i), n, atEnd)
		for j := range n {
			randomize(a.at(j), spread)
		}
		arguments, job.Arguments[i] = append(arguments, a), abi.Operand{Base: unsafe.Pointer(&a.bytes[0]), Wrap: abi.Linear}
	}
	for i := range k.lane.Type().NumOut() {
		a := newArray(abi.MaxArguments+i, k.lane.Type().Out(i), n, atEnd)
		results, job.Results[i] = append(results, a), abi.Operand{Base: unsafe.Pointer(&a.bytes[0]), Wrap: abi.Linear}
	}
	last := len(arguments) - 1
	job.Arguments[last].Wrap = wrap
	for j := 1; j < abi.MaxBlock && wrap == 0; j++ {
		copy(arguments[last].bytesOf(j), arguments[last].bytesOf(0))
	}

	rare := map[int]bool{}
	for job.Pos < n {
		job.Rare = 0
		k.loop(&job)
		for lane := range 64 {
			if job.Rare>>lane&1 != 0 {
				rare[job.RareAt+lane] = true
			}
		}
	}
	for j := range n {
		var in []reflect.Value
		for i, a := range arguments {
			in = append(in, a.at(j&job.Arguments[i].Wrap))
		}
		want, scalar := k.lane.Call(in), k.scalar.Call(in)
		if scalar[len(results)].Bool() != rare[j] {
			t.Fatalf("element %d of %d, %v: rare in only one of the loop and the scalar form", j, n, in)
		}
		for i, a := range results {
			if rare[j] && bytes.Count(a.bytesOf(j), []byte{unwritten}) != len(a.bytesOf(j)) {
				t.Fatalf("element %d of %d is rare, and was written", j, n)
			}
			if !rare[j] && !(a.holds(j, want[i]) && a.holds(j, scalar[i])) {
				t.Fatalf("element %d of %d, first argument %x: result %d is %x, scalar %x, want %x", j, n, in[0], i, a.at(j), scalar[i], want[i])
			}
		}
	}
}
