package mth_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestOneInstructionFunctionsInline(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || testing.Short() {
		t.Skip("needs the go command, and some seconds")
	}
	build := exec.Command("go", "build", "-gcflags=-S", "./testdata/inline")
	build.Env = append(os.Environ(), "GOARCH=amd64", "GOOS=linux", "GOFLAGS=")
	listing, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, listing)
	}
	for function, instruction := range map[string]string{"Single": "SQRTSS", "Double": "SQRTSD"} {
		body := regexp.MustCompile(`inline\.` + function + ` STEXT.*(\n\t.*)*`).FindString(string(listing))
		if !strings.Contains(body, instruction) {
			t.Errorf("%s has no %s", function, instruction)
		}
		if call := regexp.MustCompile(`CALL\t.*mthintrin.*`).FindString(body); call != "" {
			t.Errorf("%s has %s", function, call)
		}
	}
}
