//go:build purego || !(amd64 || arm64)

package bind

// Host returns the features of this machine that this build can use: none.
func Host() Features { return 0 }
