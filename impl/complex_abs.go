package impl

// The modulus of x + iy is √(x² + y²), and its phase is atan2(y, x). These algorithms
// are those of Hypot and Atan2, and have their bounds.

// ComplexAbsFast64 is the faithful modulus.
func ComplexAbsFast64(z complex64) float32 { return HypotFast32(real(z), imag(z)) }

// ComplexAbsFast128 is the faithful modulus.
func ComplexAbsFast128(z complex128) float64 { return HypotFast64(real(z), imag(z)) }

// ComplexAbsRelaxed64 is the modulus within 1.3 ULP.
func ComplexAbsRelaxed64(z complex64) float32 { return HypotRelaxed32(real(z), imag(z)) }

// ComplexAbsRelaxed128 is the modulus within 1.3 ULP.
func ComplexAbsRelaxed128(z complex128) float64 { return HypotRelaxed64(real(z), imag(z)) }

// ComplexAbsPrecise64 is the correctly rounded modulus.
func ComplexAbsPrecise64(z complex64) float32 { return HypotPrecise32(real(z), imag(z)) }

// ComplexAbsPrecise128 is the correctly rounded modulus.
func ComplexAbsPrecise128(z complex128) float64 { return HypotPrecise64(real(z), imag(z)) }

// ComplexPhaseFast128 is the faithful phase.
func ComplexPhaseFast128(z complex128) float64 { return Atan2Fast64(imag(z), real(z)) }

// ComplexPhaseRelaxed64 is the phase within 3.5 ULP.
func ComplexPhaseRelaxed64(z complex64) float32 { return Atan2Relaxed32(imag(z), real(z)) }

// ComplexPhaseRelaxed128 is the phase within 3.5 ULP.
func ComplexPhaseRelaxed128(z complex128) float64 { return Atan2Relaxed64(imag(z), real(z)) }

// ComplexPhasePrecise64 is the correctly rounded phase. It serves the fast mode too:
// in the float64 lanes of a complex64, Atan2Fast32 is no shorter.
func ComplexPhasePrecise64(z complex64) float32 { return Atan2Precise32(imag(z), real(z)) }

// ComplexPhasePrecise128 is the correctly rounded phase.
func ComplexPhasePrecise128(z complex128) float64 { return Atan2Precise64(imag(z), real(z)) }
