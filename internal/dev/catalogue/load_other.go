//go:build !((linux || darwin) && (amd64 || arm64))

package catalogue

import (
	"errors"
	"runtime"
)

func findC(string, string) (func(variable any), error) {
	return nil, errors.New("C libraries cannot be loaded on " + runtime.GOOS + "/" + runtime.GOARCH)
}
