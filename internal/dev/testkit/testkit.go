// Package testkit holds what the tests of several packages need.
package testkit

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// Effort returns full, or brief under -short.
func Effort[T any](full, brief T) T {
	if testing.Short() {
		return brief
	}
	return full
}

// Refuses checks that call panics with all the words, and changes none of the operands.
func Refuses[T comparable](t *testing.T, call func(), words []string, operands ...[]T) {
	t.Helper()
	before := slices.Concat(operands...)
	defer func() {
		t.Helper()
		message := fmt.Sprint(recover())
		for _, word := range words {
			if !strings.Contains(message, word) {
				t.Errorf("the panic %q lacks %q", message, word)
			}
		}
		if !slices.Equal(slices.Concat(operands...), before) {
			t.Errorf("wrote before the panic %q", message)
		}
	}()
	call()
}
