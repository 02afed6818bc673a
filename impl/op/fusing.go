package op

// fused is the one declaration that differs in the test-only fused copy.
const fused = false
