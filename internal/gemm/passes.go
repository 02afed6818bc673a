package gemm

// OnePass reports whether each element's terms are summed in one go. Without
// C.Data, a sink's blocks then share one small buffer.
func (p *Product[F]) OnePass() bool { return p.K <= p.plan().depth }
