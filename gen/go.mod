module github.com/mthintrin/mthintrin/gen

go 1.26.0

replace github.com/mthintrin/mthintrin => ../

require (
	github.com/mmcloughlin/avo v0.6.0
	github.com/mthintrin/mthintrin v0.0.0
	golang.org/x/arch v0.33.0
	golang.org/x/sync v0.25.0
	golang.org/x/tools v0.53.0
)

require (
	github.com/klauspost/cpuid/v2 v2.4.2 // indirect
	github.com/minio/asm2plan9s v0.0.0-20200509001527-cdd76441f9d8 // indirect
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
)

tool github.com/minio/asm2plan9s
