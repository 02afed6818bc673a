package main

import (
	"math"

	"github.com/mthintrin/mthintrin/mth"
	"github.com/mthintrin/mthintrin/mth/blas"
	"github.com/mthintrin/mthintrin/mth/nn"
)

type matrix = blas.Matrix[float32]

// decode sets dst to what the layer makes of a token. It leaves out the encoding of positions.
func decode[W blas.Input](dst, token []float32, l *layer[W], s *state) {
	key, value := s.newest()
	nn.RMSNormTo(s.normed, token, l.attentionGain, epsilon)
	project(s.query, l.query, s.normed, nil, nil)
	project(key, l.key, s.normed, nil, nil)
	project(value, l.value, s.normed, nil, nil)
	attend(s)
	project(dst, l.output, s.attended, token, nil)

	// SwiGLU
	nn.RMSNormTo(s.normed, dst, l.feedForwardGain, epsilon)
	project(s.gate, l.gate, s.normed, nil, nn.SiLUTo)
	project(s.up, l.up, s.normed, nil, nil)
	mth.MulTo(s.up, s.up, s.gate)
	project(dst, l.down, s.up, dst, nil)
}

// project sets dst to activation(weights*x + residual). The last two may be nil.
func project[W blas.Input](dst []float32, weights []W, x, residual []float32, activation func(dst, x []float32)) {
	var beta float32
	if residual != nil {
		beta = 1
	}
	blas.FusedGemm(blas.Shape{M: 1, N: len(dst), K: len(x)},
		1, matrix{Data: x, Stride: len(x)}, blas.Matrix[W]{Data: weights, Stride: len(x), Transposed: true},
		beta, matrix{Data: residual, Stride: len(residual)}, activation, matrix{Data: dst, Stride: len(dst)})
}

// attend treats the heads as a batch. Each has its own columns of the keys and values.
func attend(s *state) {
	width := len(s.query)
	heads := width / headSize
	byHead := func(data []float32, transposed bool) matrix {
		return matrix{Data: data, Stride: width, BatchStride: headSize, Transposed: transposed}
	}
	scores := matrix{Data: s.scores, Stride: s.context, BatchStride: s.context}
	blas.FusedGemm(blas.Shape{M: 1, N: s.context, K: headSize, Batch: heads}, 1, byHead(s.query, false), byHead(s.keys, true), 0, matrix{}, nil, scores)
	nn.SoftmaxTo(s.scores, s.scores, s.context, float32(1/math.Sqrt(headSize)))
	blas.FusedGemm(blas.Shape{M: 1, N: headSize, K: s.context, Batch: heads}, 1, scores, byHead(s.values, false), 0, matrix{}, nil, byHead(s.attended, false))
}
