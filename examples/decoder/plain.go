package main

import (
	"math"
	"slices"
)

// decodePlainly is decode in loops, with package math.
func decodePlainly(dst, token []float32, l *layer[float32], s *state) {
	key, value := s.newest()
	normalize(s.normed, token, l.attentionGain)
	multiply(s.query, l.query, s.normed)
	multiply(key, l.key, s.normed)
	multiply(value, l.value, s.normed)
	for first := 0; first < len(token); first += headSize {
		attendPlainly(s, first)
	}
	multiply(dst, l.output, s.attended)
	addScaled(dst, 1, token)

	normalize(s.normed, dst, l.feedForwardGain)
	multiply(s.gate, l.gate, s.normed)
	multiply(s.up, l.up, s.normed)
	for i, gate := range s.gate {
		s.up[i] *= gate / (1 + float32(math.Exp(float64(-gate))))
	}
	multiply(s.normed, l.down, s.up)
	addScaled(dst, 1, s.normed)
}

// attendPlainly does the head that starts at a column.
func attendPlainly(s *state, first int) {
	ofHead := func(rows []float32, token int) []float32 { return rows[token*len(s.query)+first:][:headSize] }
	scores := s.scores[:s.context]
	for token := range scores {
		scores[token] = dot(ofHead(s.query, 0), ofHead(s.keys, token)) / float32(math.Sqrt(headSize))
	}
	peak, sum := slices.Max(scores), float32(0)
	for token, score := range scores {
		scores[token] = float32(math.Exp(float64(score - peak)))
		sum += scores[token]
	}
	clear(ofHead(s.attended, 0))
	for token, score := range scores {
		addScaled(ofHead(s.attended, 0), score/sum, ofHead(s.values, token))
	}
}

func normalize(dst, x, gain []float32) {
	factor := float32(1 / math.Sqrt(float64(dot(x, x))/float64(len(x))+epsilon))
	for i := range dst {
		dst[i] = x[i] * factor * gain[i]
	}
}

func multiply(dst, weights, x []float32) {
	for i := range dst {
		dst[i] = dot(weights[i*len(x):][:len(x)], x)
	}
}

func dot(x, y []float32) (sum float32) {
	for i := range x {
		sum += x[i] * y[i]
	}
	return sum
}

func addScaled(dst []float32, factor float32, x []float32) {
	for i := range dst {
		dst[i] += factor * x[i]
	}
}
