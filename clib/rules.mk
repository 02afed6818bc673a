# The C library, for x86-64 Linux. The root Makefile includes this.
PREFIX ?= /usr/local
VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
# These come last: the rare paths must round exactly as Go does, and leave
# AVX-512's registers to the callers of SVML's names.
C_NEEDS := -std=gnu11 -fPIC -fno-fast-math -ffp-contract=off -fwrapv -mno-avx512f -Iclib

C_GENERATED := $(BUILD)/generated
C_OBJECTS := $(addprefix $(BUILD)/objects/,kernels.o lanes.o catalogue.o detect.o report.o run.o settings.o start.o)
C_HEADERS := clib/dispatch.h clib/run.h
C_INPUTS := $(shell find gen impl tables internal/abi internal/isa -type f ! -name '*_test.go')

.PHONY: clib install test-clib

clib: $(BUILD)/libmthintrin.so $(BUILD)/libmthintrin.a $(BUILD)/mthintrin.h

$(C_GENERATED)/written: $(C_INPUTS)
	go run ./gen -clib '$(abspath $(C_GENERATED))'
	mkdir -p $(BUILD)/objects
	touch $@

$(BUILD)/objects/kernels.o: $(C_GENERATED)/written
	$(CC) -c -o $@ $(C_GENERATED)/kernels.s

$(BUILD)/objects/lanes.o $(BUILD)/objects/catalogue.o: $(BUILD)/objects/%.o: $(C_GENERATED)/written $(C_HEADERS)
	$(CC) $(CFLAGS) $(C_NEEDS) -c -o $@ $(C_GENERATED)/$*.c

$(BUILD)/objects/%.o: clib/%.c $(C_HEADERS) | $(C_GENERATED)/written
	$(CC) $(CFLAGS) $(C_NEEDS) -Wall -Wextra -c -o $@ $<

$(BUILD)/libmthintrin.so: $(C_OBJECTS)
	$(CC) $(LDFLAGS) -shared -pthread -o $@ $^ \
		-Wl,-soname,libmthintrin.so,--version-script,$(C_GENERATED)/versions.map,-z,defs,-z,text,-z,noexecstack,-z,relro,-z,now

$(BUILD)/libmthintrin.a: $(C_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/mthintrin.h: $(C_GENERATED)/written
	cp $(C_GENERATED)/mthintrin.h $@

install: clib
	install -D -m 755 -t '$(DESTDIR)$(PREFIX)/lib' $(BUILD)/libmthintrin.so
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/lib' $(BUILD)/libmthintrin.a
	install -D -m 644 -t '$(DESTDIR)$(PREFIX)/include' $(BUILD)/mthintrin.h
	install -d '$(DESTDIR)$(PREFIX)/lib/pkgconfig'
	sed 's|@PREFIX@|$(abspath $(PREFIX))|; s|@VERSION@|$(VERSION)|' clib/mthintrin.pc.in >'$(DESTDIR)$(PREFIX)/lib/pkgconfig/mthintrin.pc'

# MTH_ABI may name a folder with the lists of names to compare the exports with.
test-clib: clib
	MTH_CLIB='$(abspath $(BUILD))' MTH_RUNNER='$(abspath $(RUNNER))' go test -count=1 -v ./clib/clibtest
