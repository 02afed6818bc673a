//go:build ignore

// Runtests runs each test binary in ./testdata with its own arguments, so that an
// emulator of a whole machine boots once for all.
package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

func main() {
	binaries, _ := filepath.Glob("testdata/*.test")
	if len(binaries) == 0 {
		log.Fatal("the runner did not bring ./testdata along")
	}
	for _, binary := range binaries {
		if err := os.Chmod(binary, 0o755); err != nil {
			log.Fatal(err)
		}
		cmd := exec.Command(binary, os.Args[1:]...)
		cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
		if err := cmd.Run(); err != nil {
			log.Fatalf("%s: %v", binary, err)
		}
	}
}
