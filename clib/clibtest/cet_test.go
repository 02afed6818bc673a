package clibtest

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"strings"
	"testing"
)

func TestLibraryIsMarkedForCET(t *testing.T) {
	begin(t)
	checkMarks(t, "x86 feature: IBT, SHSTK")
}

// Few machines enforce CET, so this looks at every place that the library reaches through a pointer.
func TestIndirectTargetsBeginWithEndbr(t *testing.T) {
	begin(t)
	file := openELF(t, shared())
	text := file.Section(".text")
	code, err := text.Data()
	check(t, err)
	checked := map[string]int{}
	demand := func(kind string, address uint64) {
		if checked[kind]++; !bytes.HasPrefix(code[address-text.Addr:], []byte{0xf3, 0x0f, 0x1e, 0xfa}) {
			t.Fatalf("the %s at %#x does not begin with endbr64", kind, address)
		}
	}

	symbols, err := file.Symbols()
	check(t, err)
	for _, s := range symbols {
		switch {
		case elf.ST_TYPE(s.Info) == elf.STT_FUNC && elf.ST_BIND(s.Info) == elf.STB_GLOBAL && s.Section != elf.SHN_UNDEF:
			demand("export", s.Value)
		case strings.HasSuffix(s.Name, "_body"):
			demand("body", s.Value)
		case s.Name == "mthintrin_targets":
			section := file.Sections[s.Section]
			content, err := section.Data()
			check(t, err)
			offsets := make([]int32, s.Size/4)
			check(t, binary.Read(bytes.NewReader(content[s.Value-section.Addr:]), binary.LittleEndian, offsets))
			for _, offset := range offsets {
				if offset != 0 {
					demand("adapter", s.Value+uint64(offset))
				}
			}
		}
	}

	// The pointers in data are those of the unbound slots and of the kernels' descriptors.
	section := file.Section(".rela.dyn")
	relocations := make([]elf.Rela64, section.Size/section.Entsize)
	check(t, binary.Read(section.Open(), binary.LittleEndian, relocations))
	for _, r := range relocations {
		if address := uint64(r.Addend); elf.R_X86_64(r.Info) == elf.R_X86_64_RELATIVE && address-text.Addr < text.Size {
			demand("target of a pointer", address)
		}
	}
	if len(checked) != 4 {
		t.Errorf("found only %v", checked)
	}
}
