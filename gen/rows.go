package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mthintrin/mthintrin/gen/internal/build"
	"github.com/mthintrin/mthintrin/gen/internal/front"
	"github.com/mthintrin/mthintrin/tables"
)

// named returns the functions of a comma-separated list.
func named(functions []*tables.Function, list string) ([]*tables.Function, error) {
	var chosen []*tables.Function
	for name := range strings.SplitSeq(list, ",") {
		matches := slices.DeleteFunc(slices.Clone(functions), func(f *tables.Function) bool { return !f.AnswersTo(name) })
		if len(matches) == 0 {
			return nil, fmt.Errorf("no table declares a function %q", name)
		}
		chosen = append(chosen, matches...)
	}
	return chosen, nil
}

// rewriteRows gives the listed functions new rows, which follow all else in
// their tables.
func rewriteRows(source *front.Source, dir, list string) error {
	declared, err := tables.Read(os.DirFS(dir))
	if err != nil {
		return err
	}
	functions, err := named(declared.Functions, list)
	if err != nil {
		return err
	}
	rewritten := map[string]string{}
	for _, f := range functions {
		path := filepath.Join(dir, f.File)
		if _, done := rewritten[path]; done {
			continue
		}
		old, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		text := withoutRows(string(old))
		for _, neighbour := range declared.Functions {
			if neighbour.File != f.File {
				continue
			}
			rows := neighbour.FormatRows(declared.Rows)
			if slices.Contains(functions, neighbour) {
				if rows, err = build.ProposeRows(source, neighbour); err != nil {
					return err
				}
			}
			text += rows
		}
		if file, err := tables.Parse(f.File, strings.NewReader(text)); err != nil || !keepsAll(f.File, declared, file) {
			return f.Errorf("-rows needs each row on a line of its own, in the table that declares its function")
		}
		rewritten[path] = text
	}
	for path, text := range rewritten {
		err = errors.Join(err, os.WriteFile(path, []byte(text), 0o666))
	}
	return err
}

func withoutRows(table string) string {
	var kept strings.Builder
	for line := range strings.Lines(table) {
		if !strings.HasPrefix(line, "MTHINTRIN(") && strings.TrimSpace(line) != "" {
			kept.WriteString(line)
		}
	}
	return strings.TrimSpace(kept.String()) + "\n"
}

// keepsAll reports whether a rewritten table has every declaration that it had,
// and has lost no row of a function that another table declares.
func keepsAll(name string, old, rewritten tables.File) bool {
	declarations := slices.DeleteFunc(slices.Clone(old.Functions), func(f *tables.Function) bool { return f.File != name })
	stray := func(row *tables.Row) bool {
		return row.File == name && !slices.ContainsFunc(declarations, func(f *tables.Function) bool { return f.Owns(row) })
	}
	_, err := rewritten.Resolve()
	return err == nil && len(declarations) == len(rewritten.Functions) && !slices.ContainsFunc(old.Rows, stray)
}
