package reference

import (
	"os"
	"testing"

	"github.com/mthintrin/mthintrin/dispatch"
)

// CheckLevel fails the test unless the active level is the one that
// MTH_TEST_LEVEL names. So a run that fell back to another level cannot pass for it.
func CheckLevel(t *testing.T) {
	t.Helper()
	want := os.Getenv("MTH_TEST_LEVEL")
	if want == "" {
		t.Skip("MTH_TEST_LEVEL is not set; running at", dispatch.Active())
	}
	if dispatch.Active().String() != want {
		t.Fatalf("running at level %s, not %s", dispatch.Active(), want)
	}
}
