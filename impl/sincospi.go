package impl

// Sincospi has the bits of sinpi and cospi in the same mode. The generator computes what
// the two have in common only once.

// SincospiFast32 is SinpiFast32 and CospiFast32.
// Worst known input: -0x1.45f148p-127, which errs by 0.9644 ULP.
func SincospiFast32(x float32) (sin, cos float32) { return SinpiFast32(x), CospiFast32(x) }

// SincospiFast64 is SinpiFast64 and CospiFast64.
// Worst known input: 0x1.41692f5f05948p-1023, which errs by 0.8437 ULP.
func SincospiFast64(x float64) (sin, cos float64) { return SinpiFast64(x), CospiFast64(x) }

// SincospiRelaxed32 is SinpiRelaxed32 and CospiRelaxed32.
// Worst known input: -0x1.b43dfep-11, which errs by 2.3198 ULP.
func SincospiRelaxed32(x float32) (sin, cos float32) { return SinpiRelaxed32(x), CospiRelaxed32(x) }

// SincospiRelaxed64 is SinpiRelaxed64 and CospiRelaxed64.
// Worst known input: 0x1.3ae3abfc42666p+02, which errs by 1.7496 ULP.
func SincospiRelaxed64(x float64) (sin, cos float64) { return SinpiRelaxed64(x), CospiRelaxed64(x) }

// SincospiPrecise32 is SinpiPrecise32 and CospiPrecise32.
// Worst known input: -0x1.3f5fd6p-01, which errs by 0.5000 ULP.
func SincospiPrecise32(x float32) (sin, cos float32) { return SinpiPrecise32(x), CospiPrecise32(x) }

// SincospiPrecise64 is SinpiPrecise64 and CospiPrecise64.
// Worst known input: -0x1.ffffffc66137bp-02, which errs by 0.5000 ULP.
func SincospiPrecise64(x float64) (sin, cos float64) { return SinpiPrecise64(x), CospiPrecise64(x) }
