//go:build !((linux || darwin) && (amd64 || arm64)) || nodlopen

package catalogue

import (
	"errors"
	"runtime"
)

func findC(string, string) (func(variable any), error) {
	return nil, errors.New("this build cannot load C libraries on " + runtime.GOOS + "/" + runtime.GOARCH)
}
