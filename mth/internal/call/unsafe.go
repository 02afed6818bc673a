package call

import (
	"unsafe"

	"github.com/mthintrin/mthintrin/dispatch/bind"
	"github.com/mthintrin/mthintrin/internal/abi"
)

func sameSize[A, B abi.Number]() bool { return unsafe.Sizeof(A(0)) == unsafe.Sizeof(B(0)) }

// as converts between a caller's type and a kernel's, which have the same layout.
func as[To, From abi.Number](x From) To { return *(*To)(unsafe.Pointer(&x)) }

func sliceAs[To, From abi.Number](s []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), len(s))
}

func operand[T abi.Number](s []T) abi.Operand {
	return abi.Operand{Base: unsafe.Pointer(unsafe.SliceData(s)), Wrap: abi.Linear}
}

func spanOf[T abi.Number](s []T) span {
	start := uintptr(unsafe.Pointer(unsafe.SliceData(s)))
	return span{start, start + uintptr(len(s))*unsafe.Sizeof(s[0]), len(s)}
}

// fits is Site.check for one input, small enough to be inlined. Where it says
// no, as it may for empty slices, that has the last word.
func fits[D, T abi.Number](dst []D, x []T) bool {
	distance := uintptr(unsafe.Pointer(unsafe.SliceData(x))) - uintptr(unsafe.Pointer(unsafe.SliceData(dst)))
	return len(dst) == len(x) && (distance >= uintptr(len(x))*unsafe.Sizeof(dst[0]) && -distance >= uintptr(len(x))*unsafe.Sizeof(x[0]) ||
		distance == 0 && unsafe.Sizeof(dst[0]) == unsafe.Sizeof(x[0]))
}

// apart reports whether two slices fit without being the same.
func apart[D, T abi.Number](first []D, second []T) bool {
	return unsafe.Pointer(unsafe.SliceData(first)) != unsafe.Pointer(unsafe.SliceData(second)) && fits(first, second)
}

// StreamBytes is the least size of a destination that bypasses the caches. Tests lower it.
var StreamBytes uintptr = 32 << 20

// streamFrom returns the first aligned element after dst[0], if the caches
// could not keep dst anyway, and else 0. Writing past them saves reading dst,
// which gains nothing if it is an argument.
func streamFrom[D abi.Number](job *abi.Job, dst []D) int {
	size, first, second := unsafe.Sizeof(dst[0]), job.Results[0].Base, job.Results[1].Base
	if uintptr(len(dst))*size < StreamBytes || uintptr(first)%size != 0 || second != nil && (uintptr(first)-uintptr(second))%abi.StreamAlignment != 0 {
		return 0
	}
	for _, argument := range job.Arguments {
		if argument.Base == first || second != nil && argument.Base == second {
			return 0
		}
	}
	return int((abi.StreamAlignment - uintptr(first)%abi.StreamAlignment) / size)
}

// Brief reports whether an operation that compiles to an instruction or two is
// done sooner by a plain loop than by starting its kernel.
func Brief[T abi.Number](dst, x []T) bool { return len(dst) <= 12 && bind.AsInTables && fits(dst, x) }

// NarrowLanes is Narrow for the elements of a vector.
func NarrowLanes[V Vector](v *V) bool { return unsafe.Sizeof(*v) == 4*uintptr(len(*v)) }

// NarrowComplexLanes is NarrowComplex for the elements of a vector.
func NarrowComplexLanes[V Vector](v *V) bool { return unsafe.Sizeof(*v) == 8*uintptr(len(*v)) }

// Lanes returns the elements of v, whose type must be E.
func Lanes[E abi.Number, V Vector](v *V) []E { return unsafe.Slice((*E)(unsafe.Pointer(v)), len(*v)) }

func vectorBytes[V Vector](v *V) uintptr { return unsafe.Sizeof(*v) }
