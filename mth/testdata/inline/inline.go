// Package inline is a caller of the scalar forms that must inline.
package inline

import "github.com/mthintrin/mthintrin/mth"

func Single(x, y float32) float32 {
	return mth.Div(mth.Sqrt(x), y) + mth.Floor(x) + mth.Ceil(x) + mth.Trunc(x) + mth.RoundToEven(x)
}

func Double(x, y float64) float64 {
	return mth.Div(mth.Sqrt(x), y) + mth.Floor(x) + mth.Ceil(x) + mth.Trunc(x) + mth.RoundToEven(x)
}
