//go:build !((linux || darwin) && (amd64 || arm64)) || nodlopen

package mpfr

import (
	"errors"
	"runtime"
)

var errPlatform = errors.New("this build cannot load C libraries on " + runtime.GOOS + "/" + runtime.GOARCH)

func openLibrary(string, string) (uintptr, error) { return 0, errPlatform }
func findSymbol(uintptr, string) (uintptr, error) { return 0, errPlatform }

func invoke[N number | complexNumber](uintptr, []N, ...int64) int32 { panic(errPlatform) }

func invokeOfOrder(uintptr, []number, int64) int32 { panic(errPlatform) }
