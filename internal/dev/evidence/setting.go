package evidence

import (
	"fmt"
	"os"
	"strings"

	"github.com/mthintrin/mthintrin/dispatch"
)

// CheckSetting returns an error if a measurement made now could not be stored,
// or would be of other kernels than those asked for.
func CheckSetting() error {
	if asked := os.Getenv("MTH_I_ARCH"); asked != "" && !strings.EqualFold(asked, dispatch.Active().String()) {
		return fmt.Errorf("MTH_I_ARCH is %s, but the level is %s", asked, dispatch.Active())
	}
	for _, name := range []string{"MTH_I_FAST", "MTH_I_RELAXED", "MTH_I_PRECISE", "MTH_I_OVERRIDE"} {
		if os.Getenv(name) != "" {
			return fmt.Errorf("%s changes what the modes run: unset it", name)
		}
	}
	if _, err := os.Stat(Dir); err != nil {
		return fmt.Errorf("run this from the root of the checkout: %w", err)
	}
	return nil
}
