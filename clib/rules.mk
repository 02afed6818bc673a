# The C library, for x86-64 and AArch64 Linux. CC chooses between them. The root Makefile includes this.
PREFIX ?= /usr/local
VERSION := 0.1.0
MAJOR := $(firstword $(subst ., ,$(VERSION)))
SONAME := libmthintrin.so.$(MAJOR)
LIBRARY := libmthintrin.so.$(VERSION)
BUILD ?= build
CFLAGS ?= -O2 -g

C_TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
C_ARCH := $(firstword $(subst -, ,$(C_TARGET)))
ifeq ($(origin AR),default)
AR = $(shell $(CC) -print-prog-name=ar)
endif

# Go would take a cross compiler for that of cgo.
HOST_GO := env -u CC go

# AVX-512's registers belong to the callers of SVML's names.
C_NEEDS_x86_64 := -mno-avx512f -fcf-protection
# libgcc's routines for atomics may lack the mark for BTI.
C_NEEDS_aarch64 := -mbranch-protection=standard -mno-outline-atomics
# These come last, since the rare paths must round exactly as Go does.
C_NEEDS := -std=gnu11 -fPIC -fno-fast-math -ffp-contract=off -fwrapv $(C_NEEDS_$(C_ARCH)) -Iclib -Iclib/$(C_ARCH)

# The generated sources serve both architectures, so builds may share them.
GENERATED ?= $(BUILD)/generated
C_INPUTS := $(shell find gen impl tables internal/abi internal/isa -type f ! -name '*_test.go')
C_HEADERS := $(wildcard clib/*.h clib/$(C_ARCH)/*.h)
C_SOURCES := $(wildcard clib/*.c clib/$(C_ARCH)/*.c)
C_GENERATED_OBJECTS := $(BUILD)/objects/lanes.o $(BUILD)/objects/catalogue.o
C_OBJECTS := $(BUILD)/objects/kernels.o $(C_GENERATED_OBJECTS) $(C_SOURCES:clib/%.c=$(BUILD)/objects/%.o)
C_COMPILER := $(BUILD)/objects/compiler

.PHONY: clib install test-clib test-clib-aarch64 always

clib: $(BUILD)/libmthintrin.so $(BUILD)/$(SONAME) $(BUILD)/libmthintrin.a $(BUILD)/mthintrin.h $(BUILD)/mthintrin.f90

# This file changes when the compiler does, and so outdates the objects of another.
$(C_COMPILER): always
	$(if $(C_NEEDS_$(C_ARCH)),,$(error the C library is for x86_64 and aarch64, but $(CC) builds for "$(C_TARGET)"))
	@mkdir -p $(BUILD)/objects/$(C_ARCH)
	@echo '$(CC) $(C_TARGET)' | cmp -s - $@ || echo '$(CC) $(C_TARGET)' >$@

$(GENERATED)/written: $(C_INPUTS)
	$(HOST_GO) run ./gen -clib '$(abspath $(GENERATED))'
	touch $@

$(BUILD)/objects/kernels.o: $(C_COMPILER) $(GENERATED)/written
	$(CC) -c -o $@ $(GENERATED)/$(C_ARCH)/kernels.s

$(C_GENERATED_OBJECTS): $(BUILD)/objects/%.o: $(C_COMPILER) $(GENERATED)/written $(C_HEADERS) clib/rules.mk
	$(CC) $(CFLAGS) $(C_NEEDS) -c -o $@ $(GENERATED)/$(C_ARCH)/$*.c

$(BUILD)/objects/%.o: clib/%.c $(C_COMPILER) $(C_HEADERS) clib/rules.mk
	$(CC) $(CFLAGS) $(C_NEEDS) -Wall -Wextra -c -o $@ $<

# The library is marked for CET or BTI only if all its objects are. The start files of
# some systems are not, and it needs nothing of them.
$(BUILD)/$(LIBRARY): $(C_OBJECTS)
	$(CC) $(LDFLAGS) -shared -nostartfiles -pthread -o $@ $^ \
		-Wl,-soname,$(SONAME),--version-script,$(GENERATED)/$(C_ARCH)/versions.map,-z,defs,-z,text,-z,noexecstack,-z,relro,-z,now

$(BUILD)/libmthintrin.so $(BUILD)/$(SONAME): $(BUILD)/$(LIBRARY)
	ln -sf $(LIBRARY) $@

$(BUILD)/libmthintrin.a: $(C_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/mthintrin.h $(BUILD)/mthintrin.f90: $(GENERATED)/written
	@mkdir -p $(@D)
	cp $(GENERATED)/$(@F) $@

C_LIBDIR = $(DESTDIR)$(PREFIX)/lib
C_FILL_IN = sed 's|@VERSION@|$(VERSION)|; s|@MAJOR@|$(MAJOR)|; s|@SONAME@|$(SONAME)|; s|@LIBRARY@|$(LIBRARY)|; s|@ARCH@|$(C_ARCH)|'
# pkg-config would take a space for the end of a word, and # for the start of a comment.
C_PREFIX_LINE = realpath -ms '$(PREFIX)' | sed 's/[ \#]/\\&/g; s/^/prefix=/'
C_INSTALL_TEXT = install -D -m 644 /dev/stdin

install: clib
	install -D -m 755 -t '$(C_LIBDIR)' $(BUILD)/$(LIBRARY)
	ln -sf $(LIBRARY) '$(C_LIBDIR)/$(SONAME)'
	ln -sf $(SONAME) '$(C_LIBDIR)/libmthintrin.so'
	install -D -m 644 -t '$(C_LIBDIR)' $(BUILD)/libmthintrin.a
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/include' $(BUILD)/mthintrin.h $(BUILD)/mthintrin.f90
	$(C_PREFIX_LINE) | $(C_FILL_IN) - clib/package/mthintrin.pc.in | $(C_INSTALL_TEXT) '$(C_LIBDIR)/pkgconfig/mthintrin.pc'
	$(C_FILL_IN) clib/package/mthintrin-config.cmake.in | $(C_INSTALL_TEXT) '$(C_LIBDIR)/cmake/mthintrin/mthintrin-config.cmake'
	$(C_FILL_IN) clib/package/mthintrin-config-version.cmake.in | $(C_INSTALL_TEXT) '$(C_LIBDIR)/cmake/mthintrin/mthintrin-config-version.cmake'

# MTH_ABI may name a folder with the lists of names to compare the exports with. For a cross
# compiler, SYSROOT is the root of the system that the tests' programs are built for and run on.
test-clib: clib
	MTH_CLIB='$(abspath $(BUILD))' MTH_RUNNER='$(abspath $(RUNNER))' MTH_CC='$(CC)' MTH_SYSROOT='$(SYSROOT)' \
		$(HOST_GO) test -count=1 -timeout 20m -v ./clib/clibtest

# gcc calls libmvec on AArch64 only with the headers of glibc 2.38 or later.
AARCH64_GLIBC ?= $(HOME)/.cache/mth-aarch64-glibc
AARCH64_SYSROOT := $(AARCH64_GLIBC)/aarch64-conda-linux-gnu/sysroot

$(AARCH64_SYSROOT):
	micromamba create -q -y -p '$(AARCH64_GLIBC)' -c conda-forge sysroot_linux-aarch64=2.39

test-clib-aarch64: $(AARCH64_SYSROOT)
	$(MAKE) test-clib CC=aarch64-linux-gnu-gcc BUILD='$(BUILD)/aarch64' GENERATED='$(GENERATED)' SYSROOT='$(AARCH64_SYSROOT)'
