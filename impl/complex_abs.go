package impl

// The modulus of x + iy is √(x² + y²), and its phase is atan2(y, x). These algorithms
// are those of Hypot and Atan2, and have their bounds.

// ComplexAbsFast64 is the faithful modulus.
// Worst known input: -0x1.166576p-02+0x1.5c7168p-01i, which errs by 0.8494 ULP.
func ComplexAbsFast64(z complex64) float32 { return HypotFast32(real(z), imag(z)) }

// ComplexAbsFast128 is the faithful modulus.
// Worst known input: 0x1.aee0da0c5308p-01-0x1.4145cf77931fp+00i, which errs by 0.8401 ULP.
func ComplexAbsFast128(z complex128) float64 { return HypotFast64(real(z), imag(z)) }

// ComplexAbsRelaxed64 is the modulus within 1.3 ULP.
// Worst known input: 0x1.35be94p-01-0x1.715f76p+03i, which errs by 1.0824 ULP.
func ComplexAbsRelaxed64(z complex64) float32 { return HypotRelaxed32(real(z), imag(z)) }

// ComplexAbsRelaxed128 is the modulus within 1.3 ULP.
// Worst known input: -0x1.b7fd69577afdcp-09+0x1.6ceeee16a3063p-06i, which errs by 1.0795 ULP.
func ComplexAbsRelaxed128(z complex128) float64 { return HypotRelaxed64(real(z), imag(z)) }

// ComplexAbsPrecise64 is the correctly rounded modulus.
// Worst known input: 0x1.e7c4c2p+02-0x1.149e74p+03i, which errs by 0.5000 ULP.
func ComplexAbsPrecise64(z complex64) float32 { return HypotPrecise32(real(z), imag(z)) }

// ComplexAbsPrecise128 is the correctly rounded modulus.
// Worst known input: 0x1.140025be1b414p+02-0x1.a56e0b0ac9b8p-04i, which errs by 0.5000 ULP.
func ComplexAbsPrecise128(z complex128) float64 { return HypotPrecise64(real(z), imag(z)) }

// ComplexPhaseFast128 is the faithful phase.
// Worst known input: 0x1.7ed2331cde3e8p+02-0x1.74094e9effc78p+01i, which errs by 0.6304 ULP.
func ComplexPhaseFast128(z complex128) float64 { return Atan2Fast64(imag(z), real(z)) }

// ComplexPhaseRelaxed64 is the phase within 3.5 ULP.
// Worst known input: 0x1.26552p+02-0x1.c5b8ap+02i, which errs by 2.0072 ULP.
func ComplexPhaseRelaxed64(z complex64) float32 { return Atan2Relaxed32(imag(z), real(z)) }

// ComplexPhaseRelaxed128 is the phase within 3.5 ULP.
// Worst known input: 0x1.b403db4c555c8p+02+0x1.bb0306ea447bp+00i, which errs by 2.0799 ULP.
func ComplexPhaseRelaxed128(z complex128) float64 { return Atan2Relaxed64(imag(z), real(z)) }

// ComplexPhasePrecise64 is the correctly rounded phase. It serves the fast mode too:
// in the float64 lanes of a complex64, Atan2Fast32 is no shorter.
// Worst known input: 0x1p+01+0x1p-149i, which errs by 0.5000 ULP.
func ComplexPhasePrecise64(z complex64) float32 { return Atan2Precise32(imag(z), real(z)) }

// ComplexPhasePrecise128 is the correctly rounded phase.
// Worst known input: 0x1p+01+0x1p-1074i, which errs by 0.5000 ULP.
func ComplexPhasePrecise128(z complex128) float64 { return Atan2Precise64(imag(z), real(z)) }
