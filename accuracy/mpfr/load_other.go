//go:build !((linux || darwin) && (amd64 || arm64))

package mpfr

import (
	"errors"
	"runtime"
)

var errPlatform = errors.New("it cannot be loaded on " + runtime.GOOS + "/" + runtime.GOARCH)

func openLibrary(string, string) (uintptr, error) { return 0, errPlatform }
func findSymbol(uintptr, string) (uintptr, error) { return 0, errPlatform }

func invoke[N number | complexNumber](uintptr, []N, ...int64) int32 { panic(errPlatform) }
