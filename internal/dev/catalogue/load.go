//go:build (linux || darwin) && (amd64 || arm64) && !nodlopen

package catalogue

import (
	"runtime"

	"github.com/ebitengine/purego"
)

func findC(library, symbol string) (bind func(variable any), err error) {
	runtime.LockOSThread() // the loader keeps its error message by thread
	defer runtime.UnlockOSThread()
	handle, err := purego.Dlopen(library, purego.RTLD_NOW)
	if err != nil {
		return nil, err
	}
	address, err := purego.Dlsym(handle, symbol)
	return func(variable any) { purego.RegisterFunc(variable, address) }, err
}
