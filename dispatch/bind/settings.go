package bind

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/mthintrin/mthintrin/internal/abi"
	"github.com/mthintrin/mthintrin/internal/isa"
)

// settings is the outcome of detection and the MTH_I_* variables.
type settings struct {
	level        isa.Level
	columns      [isa.NumModes]isa.Mode // the column that serves each mode
	overrides    []override
	debug, stats uint64
}

// override copies what one slot of a row is bound to into another.
type override struct {
	op           abi.OpID
	shape        isa.Shape
	slot, source isa.Mode
}

var ownColumns = [...]isa.Mode{isa.Fast, isa.Relaxed, isa.Precise}

var columnNames = []string{"fast", "relaxed", "precise", "sleef"}

// readSettings ignores a variable with a bad value, after one warning: a
// library must not end its host.
func readSettings(lookup func(string) (string, bool), supported []isa.Level, warnings io.Writer) settings {
	s := settings{level: supported[len(supported)-1], columns: ownColumns}
	env := environment{lookup, warnings}
	arch := "MTH_I_ARCH"
	if _, set := lookup(arch); !set {
		arch = "PGI_FASTMATH_CPU"
	}
	read(env, arch, &s.level, func(value string) (isa.Level, error) { return parseLevel(value, supported) })
	for mode, name := range [...]string{"MTH_I_FAST", "MTH_I_RELAXED", "MTH_I_PRECISE"} {
		read(env, name, &s.columns[mode], parseColumn)
	}
	read(env, "MTH_I_OVERRIDE", &s.overrides, parseOverrides)
	read(env, "MTH_I_DEBUG", &s.debug, parseNumber)
	read(env, "MTH_I_STATS", &s.stats, parseStats)
	return s
}

type environment struct {
	lookup   func(string) (string, bool)
	warnings io.Writer
}

func read[T any](env environment, name string, into *T, parse func(string) (T, error)) {
	value, set := env.lookup(name)
	if !set {
		return
	}
	parsed, err := parse(strings.ToLower(strings.TrimSpace(value)))
	if err != nil {
		fmt.Fprintf(env.warnings, "mthintrin: ignoring %s=%.80q: %v\n", name, value, err)
		return
	}
	*into = parsed
}

// levelAliases are libpgmath's.
var levelAliases = [isa.NumLevels][]string{
	isa.EM64T:     {"p7", "k8", "k8e"},
	isa.SSE4:      {"core2", "penryn", "nehalem", "barcelona", "shanghai", "istanbul"},
	isa.AVX:       {"sandybridge"},
	isa.AVXFMA4:   {"bulldozer", "piledriver"},
	isa.AVX2:      {"haswell"},
	isa.AVX512KNL: {"knightslanding"},
	isa.AVX512:    {"skylake"},
}

func parseLevel(value string, supported []isa.Level) (isa.Level, error) {
	for level := range isa.NumLevels {
		if value != level.String() && !slices.Contains(levelAliases[level], value) {
			continue
		}
		if !slices.Contains(supported, level) {
			return 0, fmt.Errorf("this CPU and build run only %v", supported)
		}
		return level, nil
	}
	return 0, fmt.Errorf("not a level; this CPU and build run %v", supported)
}

func parseColumn(value string) (isa.Mode, error) {
	column := slices.Index(columnNames, value)
	if column < 0 {
		return 0, fmt.Errorf("not one of %v", columnNames)
	}
	return isa.Mode(column), nil
}

func parseNumber(value string) (uint64, error) {
	n, err := strconv.ParseUint(value, 0, 32)
	if err != nil || strings.ContainsAny(value, "o_") || strings.HasPrefix(value, "0b") { // Go's notations, not C's
		return 0, errors.New("not a number")
	}
	return n, nil
}

func parseStats(value string) (uint64, error) {
	n, err := parseNumber(value)
	if n > statsByFunction|statsByType|statsByKernel {
		return 0, errors.New("not a sum of 1 (by function), 2 (by type) and 4 (by kernel)")
	}
	return n, err
}

func parseOverrides(value string) ([]override, error) {
	var overrides []override
	for item := range strings.SplitSeq(strings.TrimSuffix(value, ","), ",") {
		function, rest, _ := strings.Cut(item, "+")
		typeName, copying, _ := strings.Cut(rest, ":")
		const slots = "frps"
		if len(copying) != 3 || copying[1] != '=' || strings.IndexByte(slots, copying[0]) < 0 || strings.IndexByte(slots, copying[2]) < 0 {
			return nil, fmt.Errorf("%.40q is not function+type:slot=source, with f, r, p or s for the last two, as in cos+dv4:f=p", item)
		}
		typ, known := isa.ParseType(typeName)
		if !known {
			return nil, fmt.Errorf("unknown type %.40q", typeName)
		}
		op := slices.IndexFunc(operations[:], func(o operation) bool { return o.function == function && o.elem == typ.Elem })
		if op < 0 {
			return nil, fmt.Errorf("unknown function %.40q on type %s", function, typ)
		}
		slot, source := strings.IndexByte(slots, copying[0]), strings.IndexByte(slots, copying[2])
		overrides = append(overrides, override{abi.OpID(op), typ.Shape, isa.Mode(slot), isa.Mode(source)})
	}
	return overrides, nil
}
