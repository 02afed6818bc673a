//go:build !((linux || darwin) && (amd64 || arm64))

package mpfr

import (
	"errors"
	"runtime"
)

var errPlatform = errors.New("it cannot be loaded on " + runtime.GOOS + "/" + runtime.GOARCH)

func openLibrary() (uintptr, error)               { return 0, errPlatform }
func findSymbol(uintptr, string) (uintptr, error) { return 0, errPlatform }
func invoke(uintptr, []number, ...int64) int32    { panic(errPlatform) }
