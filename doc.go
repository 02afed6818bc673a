// Package mthintrin is the root of a vector math runtime. Programs import
// mth, mth/relaxed or mth/precise; this package only anchors go generate.
package mthintrin

//go:generate go run ./gen
