package clibtest

import "testing"

func TestComplexPowersAndQuotients(t *testing.T) {
	begin(t)
	program := compile(t, "gcc testdata/powers.c", linkShared()...)
	for _, level := range []string{"em64t", bestLevel().String()} {
		if wrong := run(t, "MTH_I_ARCH="+level, program).stdout; wrong != "" {
			t.Errorf("at %s:\n%.2000s", level, wrong)
		}
	}
}
