package gemm

import "github.com/mthintrin/mthintrin/internal/abi"

// The race detector cannot see into the kernels, so each operation tells it of its
// operands. It names exact rows: disjoint blocks of one array are no race.

func (p *Product[F]) tellRaceDetector() {
	if p.hasTerms() {
		p.A.eachRow(p.M, p.K, abi.RaceRead)
		p.B.eachRow(p.K, p.N, abi.RaceRead)
	}
	if p.hasTerms() || !p.Beta.is(1) {
		p.C.eachRow(p.M, p.N, abi.RaceWrite)
	}
}

func (t *Triangular[F]) tellRaceDetector() {
	order := t.M
	if t.Right {
		order = t.N
	}
	if !t.Alpha.is(0) {
		t.A.eachRow(order, order, abi.RaceRead)
	}
	t.B.eachRow(t.M, t.N, abi.RaceWrite)
}

// eachRow calls f with the numbers in use in each stored row of a rows×cols matrix.
// One for which a Source or a Sink stands in has none.
func (m *Matrix[F]) eachRow(rows, cols int, f func([]F)) {
	if len(m.Data) == 0 {
		return
	}
	if m.Form.has(Transposed) {
		rows, cols = cols, rows
	}
	for i := range rows {
		f(m.storedRow(i, cols))
	}
}
