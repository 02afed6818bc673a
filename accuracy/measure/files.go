package measure

import (
	"context"
	"io"
	"iter"
	"os"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
)

// Stream yields the inputs of an open file of cases, until ctx ends.
func Stream(ctx context.Context, name string, r io.Reader) Source {
	return piped(ctx, name, func(_ context.Context, w io.Writer) error {
		_, err := io.Copy(w, r)
		return err
	})
}

// File yields the inputs of a file of cases, until ctx ends.
func File(ctx context.Context, path string) Source {
	return piped(ctx, path, func(ctx context.Context, w io.Writer) error {
		f, err := os.Open(path)
		if err != nil {
			return err
		}
		defer f.Close()
		defer context.AfterFunc(ctx, func() { f.Close() })() // which wakes a read of a named pipe
		_, err = io.Copy(w, f)
		return err
	})
}

// piped yields the inputs in the text that write produces. A terminal or a pipe
// can keep write waiting for ever, so it has a goroutine of its own.
func piped(ctx context.Context, name string, write func(context.Context, io.Writer) error) Source {
	return func(s Subject) iter.Seq2[ulp.Input, error] {
		return func(yield func(ulp.Input, error) bool) {
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			r, w := io.Pipe()
			context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
			go func() { w.CloseWithError(write(ctx, w)) }()
			ReadCases(name, r, s.Shape)(yield)
		}
	}
}
