// Cmd makes the measurements behind docs/accuracy.md. It exits with status 1 if a
// promise is broken. Run it from the root of the checkout:
//
//	go run ./internal/dev/evidence/cmd sample [-n N] [FUNCTION...]
//	go run ./internal/dev/evidence/cmd sweep [-stride N] [-range LO:HI] [-as LEVEL] [FUNCTION...]
//	go run ./internal/dev/evidence/cmd table
//
// Sample and sweep store what they find, and table rewrites the page, and the worst
// inputs in the comments of impl, from what is stored. If a comment changes, run go
// generate. For sample, the one name "complex" stands for all complex functions.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/mthintrin/mthintrin/internal/dev/evidence"
)

const pagePath = "docs/accuracy.md"

var commands = map[string]func(args []string) error{
	"sample": sampleCommand,
	"sweep":  sweepCommand,
	"table":  func([]string) error { return writeTable() },
}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 || commands[os.Args[1]] == nil {
		log.Fatal("name a command: sample, sweep or table")
	}
	if err := commands[os.Args[1]](os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func writeTable() error {
	records, err := evidence.Load(evidence.Dir)
	if err != nil {
		return err
	}
	old, err := os.ReadFile(pagePath)
	if err != nil {
		return err
	}
	page, err := evidence.WithTable(string(old), records)
	if err != nil {
		return fmt.Errorf("%s: %w", pagePath, err)
	}
	if err := os.WriteFile(pagePath, []byte(page), 0o666); err != nil {
		return err
	}
	return writeWorstInputs(records)
}

func writeWorstInputs(records []evidence.Record) error {
	paths, err := filepath.Glob(evidence.AlgorithmFiles)
	if err != nil {
		return err
	}
	for _, path := range paths {
		old, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		source := strings.ReplaceAll(string(old), "\r", "")
		if fresh := evidence.WithWorstInputs(source, records); fresh != source {
			if err := os.WriteFile(path, []byte(fresh), 0o666); err != nil {
				return err
			}
		}
	}
	return nil
}
