package main

import (
	"math"
	"math/rand/v2"

	"github.com/mthintrin/mthintrin/mth/blas"
	"github.com/mthintrin/mthintrin/mth/half"
)

const (
	headSize = 128
	epsilon  = 1e-5
)

// layer is the weights. A matrix has one row for each of its outputs, as in PyTorch.
type layer[W blas.Input] struct {
	attentionGain, feedForwardGain []float32
	query, key, value, output      []W
	gate, up, down                 []W
}

func hiddenSize(width int) int { return width * 11 / 4 }

var random = rand.New(rand.NewPCG(1, 2))

func normals(n int, spread float64) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(spread * random.NormFloat64())
	}
	return x
}

func randomLayer(width int) *layer[half.Float16] {
	matrix := func(outputs, inputs int) []half.Float16 {
		weights := make([]half.Float16, outputs*inputs)
		half.FromFloat32To(weights, normals(len(weights), 1/math.Sqrt(float64(inputs))))
		return weights
	}
	hidden := hiddenSize(width)
	return &layer[half.Float16]{
		normals(width, 1), normals(width, 1),
		matrix(width, width), matrix(width, width), matrix(width, width), matrix(width, width),
		matrix(hidden, width), matrix(hidden, width), matrix(width, hidden),
	}
}

// widened returns the same weights in float32, so that all versions compute one function.
func widened(l *layer[half.Float16]) *layer[float32] {
	wide := func(weights []half.Float16) []float32 {
		result := make([]float32, len(weights))
		half.Float32To(result, weights)
		return result
	}
	return &layer[float32]{
		l.attentionGain, l.feedForwardGain,
		wide(l.query), wide(l.key), wide(l.value), wide(l.output), wide(l.gate), wide(l.up), wide(l.down),
	}
}

// state is the keys and values of the context, with a row for each token, and the room that a step needs.
type state struct {
	context                 int
	keys, values            []float32
	normed, query, attended []float32
	scores                  []float32 // a row for each head
	gate, up                []float32
}

func newState(width, context int) *state {
	room := func(n int) []float32 { return make([]float32, n) }
	return &state{
		context, normals(context*width, 1), normals(context*width, 1),
		room(width), room(width), room(width), room(width / headSize * context), room(hiddenSize(width)), room(hiddenSize(width)),
	}
}

// newest returns the rows of the new token.
func (s *state) newest() (key, value []float32) {
	last := len(s.keys) - len(s.query)
	return s.keys[last:], s.values[last:]
}
