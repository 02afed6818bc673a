module github.com/mthintrin/mthintrin/bench

go 1.26.0

replace github.com/mthintrin/mthintrin => ../

require (
	github.com/ebitengine/purego v0.11.3
	github.com/klauspost/cpuid/v2 v2.4.2
	github.com/mthintrin/mthintrin v0.0.0
	github.com/x448/float16 v0.8.4
	gonum.org/v1/gonum v0.16.0
)

require golang.org/x/sys v0.50.0 // indirect
