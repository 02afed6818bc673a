package outside

import (
	"math"

	"github.com/mthintrin/mthintrin/impl/op"
)

var three = [...]float64{1, 2, 3}

func Library(x float64) float64 { return math.Sin(x) }         // want math.Sin is outside the subset
func Address(x float64) float64 { return float64(uintptr(x)) } // want type uintptr
func Byte(x uint8) uint8        { return x }                   // want 8-bit arguments
func Int64(x float64) float64   { return float64(int64(x)) }   // want needs builtin.Float64ToInt64
func Int(x int) int32           { return int32(x) }            // want one size on every architecture
func Divide(x int32) int32      { return x / 3 }               // want needs builtin.DivideInt32
func Exact(x float64) float64   { return op.FMA(x, x, x) }     // want no instruction for op.FMA
func Recurse(x float64) float64 { return Recurse(x) }          // want recursion

func Square(z complex128) complex128           { return z * z } // want needs builtin.Multiply128
func Three(z complex128) (complex128, float64) { return z, 0 }  // want at most two values

func Global(x float64) float64 {
	three[0] = x // want only local variables
	return x
}
