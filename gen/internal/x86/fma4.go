package x86

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// fma4Indent is how asm2plan9s finds its input: Intel syntax, in a comment
// that starts in column 66.
var fma4Indent = strings.Repeat(" ", 65) + "// "

func isFMA4(in instr) bool {
	return strings.HasPrefix(in.op, "VF") && len(in.args) == 4 && !in.isMasked()
}

func fma4Line(in instr) string {
	var args []string
	for _, arg := range slices.Backward(in.args) {
		switch arg := arg.(type) {
		case vector:
			args = append(args, fmt.Sprintf("%cMM%d", arg.String()[0], arg.index))
		case memory:
			address := intelName(arg.base)
			if arg.index != "" {
				address += fmt.Sprintf("+%s*%d", intelName(arg.index), arg.scale)
			}
			args = append(args, fmt.Sprintf("[%s+%d]", address, arg.offset))
		}
	}
	return fma4Indent + in.op + " " + strings.Join(args, ", ")
}

func intelName(r gpr) string { return "R" + strings.TrimPrefix(string(r), "R") }

// EncodeFMA4 replaces the FMA4 instructions in texts, which Go's assembler
// lacks, with their bytes. It runs asm2plan9s, a tool of the module in dir,
// which runs GNU as.
func EncodeFMA4(dir string, texts []*string) error {
	encoded := map[string]string{}
	for _, text := range texts {
		for line := range strings.Lines(*text) {
			if strings.HasPrefix(line, fma4Indent) {
				encoded[line] = ""
			}
		}
	}
	if len(encoded) == 0 {
		return nil
	}
	if err := runAsm2plan9s(dir, encoded); err != nil {
		return fmt.Errorf("encoding FMA4 with asm2plan9s and GNU as (Debian: binutils): %w", err)
	}
	for _, text := range texts {
		var replaced strings.Builder
		for line := range strings.Lines(*text) {
			if bytes, ok := encoded[line]; ok {
				line = bytes
			}
			replaced.WriteString(line)
		}
		*text = replaced.String()
	}
	return nil
}

func runAsm2plan9s(dir string, encoded map[string]string) error {
	tool, err := exec.Command("go", "-C", dir, "tool", "-n", "asm2plan9s").Output()
	if err != nil {
		return err
	}
	// With yasm on its PATH the tool starts a process for each instruction.
	gas, err := exec.LookPath("as")
	if err != nil {
		return err
	}
	path, err := os.MkdirTemp("", "gas")
	if err != nil {
		return err
	}
	defer os.RemoveAll(path)
	if err := os.Symlink(gas, filepath.Join(path, "as")); err != nil {
		return err
	}
	const batch = 4000 // the tool's time is quadratic in the lines
	for lines := range slices.Chunk(slices.Sorted(maps.Keys(encoded)), batch) {
		cmd := exec.Command(strings.TrimSpace(string(tool)))
		cmd.Env, cmd.Stdin = []string{"PATH=" + path}, strings.NewReader(strings.Join(lines, ""))
		output, err := cmd.CombinedOutput()
		results := slices.Collect(strings.Lines(string(output)))
		if err != nil || len(results) != len(lines) {
			return fmt.Errorf("it printed %.200q (%v)", output, err)
		}
		for i, line := range lines {
			bytes, _, _ := strings.Cut(results[i], "//")
			if strings.TrimSpace(bytes) == "" {
				return fmt.Errorf("no bytes for %s", strings.TrimSpace(line))
			}
			encoded[line] = "\t" + strings.TrimSpace(bytes) + " // " + strings.TrimPrefix(line, fma4Indent)
		}
	}
	return nil
}
