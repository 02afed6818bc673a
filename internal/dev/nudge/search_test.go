package main

import (
	"slices"
	"testing"
)

func widened(coefficients []float32) (wide []float64) {
	for _, c := range coefficients {
		wide = append(wide, float64(c))
	}
	return wide
}

func TestTheCommittedPolynomialsMeetEveryDemand(t *testing.T) {
	for name, p := range polynomials {
		if slices.ContainsFunc(p.demands(), demand.missed) {
			t.Errorf("%s misses a demand", name)
		}
	}
}

func TestSearchRepairsAPolynomial(t *testing.T) {
	p := polynomials["HalfLog2Poly"]
	defer copy(p.coefficients, slices.Clone(p.coefficients))
	p.coefficients[0] *= 1 + 0x1p-21
	if !slices.ContainsFunc(p.demands(), demand.missed) {
		t.Fatal("the spoilt polynomial needs no repair")
	}
	if !p.search(widened(p.coefficients), 0.17158) || slices.ContainsFunc(p.demands(), demand.missed) {
		t.Errorf("the search ended at %x", p.coefficients)
	}
}
