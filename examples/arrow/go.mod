module github.com/mthintrin/mthintrin/examples/arrow

go 1.26.0

replace github.com/mthintrin/mthintrin => ../..

require (
	github.com/apache/arrow-go/v18 v18.9.0
	github.com/mthintrin/mthintrin v0.0.0
)

require (
	github.com/goccy/go-json v0.12.0 // indirect
	github.com/google/flatbuffers v25.12.19+incompatible // indirect
	github.com/klauspost/cpuid/v2 v2.4.2 // indirect
	github.com/zeebo/xxh3 v1.1.0 // indirect
	golang.org/x/exp v0.0.0-20260112195511-716be5621a96 // indirect
	golang.org/x/sys v0.50.0 // indirect
)
