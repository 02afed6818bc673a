package main

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/mthintrin/mthintrin/internal/dev/verify"
)

// stalled is a stream on which the user presses Ctrl-C, and sends nothing more.
type stalled struct {
	interrupt func()
	testEnd   <-chan struct{}
}

func (s stalled) Read([]byte) (int, error) {
	s.interrupt()
	<-s.testEnd
	return 0, io.EOF
}

func TestInterruptEndsAWaitForInput(t *testing.T) {
	verify.Oracle(t, "exp")
	ctx, cancel := context.WithCancel(t.Context())
	in := io.MultiReader(strings.NewReader("1\n2\n3e"), stalled{cancel, t.Context().Done()})
	var out, err strings.Builder
	status := run(ctx, console{in, &out, &err}, strings.Fields("ulp exp -cases -"))
	expect(t, outcome{status, out.String(), err.String()}, statusInterrupted, `interrupted: `)
}

// lateInterrupt is a context that ends once it has been asked a few times, and
// so in the middle of the work.
type lateInterrupt struct {
	context.Context
	asked int
}

func (c *lateInterrupt) Err() error {
	if c.asked++; c.asked > 3 {
		return context.Canceled
	}
	return nil
}

func TestInterruptEndsABenchmarkWithinOneFunction(t *testing.T) {
	expect(t, mth(&lateInterrupt{Context: t.Context()}, "", "bench exp -rounds 1e9"), statusInterrupted, `precise\n$`)
}
