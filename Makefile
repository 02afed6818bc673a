# MTH_CASES may name a folder of third-party cases: see docs/testing.md.
MODULES := . bench
RUNNER ?= $(CURDIR)/scripts/run-qemu
PEERS ?= $(HOME)/.cache/mth-peers
STATICCHECK := honnef.co/go/tools/cmd/staticcheck@v0.8.2

# The benchmarks call the peers from C, on x86-64 Linux only.
ifneq ($(shell go env GOOS GOARCH CGO_ENABLED 2>/dev/null),linux amd64 1)
MODULES := .
endif

include clib/rules.mk

.DEFAULT_GOAL := test
.PHONY: test test-arrow test-formulas test-levels test-portable test-install lint generate constants vectors peers bench bench-blas bench-formulas bench-forms estimates bench-levels exhaustive exhaustive-avx512 exhaustive-half

test:
	@set -e; for module in $(MODULES); do go -C $$module test -timeout 20m ./...; done

test-formulas:
	go test ./cmd/mthgen -timeout 0 -run Random -formulas 2000

test-arrow:
	go -C examples/arrow vet .
	go -C examples/arrow run $(STATICCHECK) .
	go -C examples/arrow test .

test-levels:
	scripts/test-levels '$(RUNNER)'

test-portable:
	scripts/test-portable

test-install:
	scripts/test-install

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "run gofmt -w on $$unformatted"; exit 1; }
	@set -e; for module in $(MODULES); do go -C $$module vet ./...; go -C $$module run $(STATICCHECK) ./...; go -C $$module mod tidy -diff; done
	go tool mthgen -check ./examples/...
	$(if $(filter bench,$(MODULES)),go -C bench tool mthgen -check ./jobs)

generate:
	go generate .
	go tool mthgen ./examples/...
	go -C bench tool mthgen ./jobs

constants:
	impl/constants/run

vectors:
	go test ./impl -args -update

# One level with FMA and one without.
exhaustive: $(if $(FUNCTIONS),,exhaustive-half)
	@set -e; for level in avx2 avx; do MTH_I_ARCH=$$level go run ./internal/dev/evidence/cmd sweep $(FUNCTIONS); done
	go run ./internal/dev/evidence/cmd table

# For a CPU with avx2 and no AVX-512.
exhaustive-avx512:
	scripts/sweep-avx512 $(FUNCTIONS)
	go run ./internal/dev/evidence/cmd table

# One level with F16C and one without.
exhaustive-half:
	@set -e; for level in avx2 avx; do MTH_I_ARCH=$$level MTH_TEST_LEVEL=$$level go test ./mth/half -count 1 -v -run 'TestLevel|TestSweep' -args -exhaustive; done

peers: $(PEERS)/lib/libsvml.so
$(PEERS)/lib/libsvml.so:
	micromamba create -y -p '$(PEERS)' -c conda-forge sleef=3.9.0 intel-cmplr-lib-rt=2026.2.0 mkl=2026.1.0

bench: peers clib
	go -C bench run . -peers '$(PEERS)' $(FUNCTIONS)
	go -C bench run . -clib '$(abspath $(BUILD))' $(FUNCTIONS)
	$(if $(FUNCTIONS),,go -C bench run . -clib '$(abspath $(BUILD))' -loops)
	go -C bench run . -complex -rounds 24 $(FUNCTIONS)
	$(if $(FUNCTIONS),,go -C bench run . -half)

bench-formulas:
	go -C bench run . -formulas

bench-forms:
	go -C bench run . -forms $(FUNCTIONS)
	go -C bench run . -small -rounds 40 $(FUNCTIONS)
	go -C bench run -tags purego . -small -rounds 20 $(FUNCTIONS)
	go -C bench run . -hard -rounds 40
	go -C bench run . -large -rounds 3 -processes 2 $(FUNCTIONS)

estimates:
	scripts/estimate $(FUNCTIONS)

bench-levels:
	go -C bench run . -levels -rounds 24 $(FUNCTIONS)

bench-blas:
	go -C bench run . -blas $(ROUTINES)
	go -C bench run . -fused -rounds 10 -processes 2
	go -C bench run . -vectors
	go -C bench run . -weights -rounds 10 -processes 2
