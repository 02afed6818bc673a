// Package clibtest tests the built C library from outside, with real compilers.
// `make test-clib` runs it.
package clibtest
