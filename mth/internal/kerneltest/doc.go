// Package kerneltest holds the tests of the public calls at the active level.
// They need no MPFR and build into a static binary, so that `make test-levels`
// can run them under emulation; -short shrinks them for that.
package kerneltest
