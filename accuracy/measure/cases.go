package measure

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mthintrin/mthintrin/accuracy/ulp"
)

// This file reads files of inputs as people paste or save them. docs/harness.md
// has the format.

// MaxLine is the size in bytes of the longest line. A file may have any number.
const MaxLine = 64 << 10

// ReadCases yields the input on each line of r. It ends at the first error, which
// names the file and the line; a file without inputs is an error too.
func ReadCases(name string, r io.Reader, shape ulp.Shape) iter.Seq2[ulp.Input, error] {
	return func(yield func(ulp.Input, error) bool) {
		lines := bufio.NewScanner(transform.NewReader(r, xunicode.BOMOverride(encoding.Nop.NewDecoder())))
		lines.Buffer(nil, MaxLine+len("\r\n"))
		lines.Split(scanLine)
		number, found, headerAllowed := 0, false, true
		fail := func(err error) { yield(ulp.Input{}, fmt.Errorf("%s:%d: %w", name, number, err)) }
		for lines.Scan() {
			number++
			line := lines.Text()
			if strings.Contains(line, ".#") {
				line = windowsSpecial.ReplaceAllStringFunc(line, respellSpecial)
			}
			text, comment, _ := strings.Cut(line, "#")
			if cell := spreadsheetError.FindString(comment); cell != "" {
				fail(fmt.Errorf("#%s is a spreadsheet's error value, not a number", strings.TrimFunc(cell, isFiller)))
				return
			}
			if shape.Complex {
				text = enclosed.ReplaceAllString(text, "$1")
			}
			if strings.TrimFunc(text, isFiller) == "" || wrapping.MatchString(text) {
				if !headerAllowed {
					continue
				}
				if err := checkCommentedHeader(comment, shape); err != nil {
					fail(err)
					return
				}
				continue
			}
			if headerAllowed && isHeader(text, shape) {
				if err := checkHeader(text, shape); err != nil {
					fail(err)
					return
				}
				headerAllowed = false
				continue
			}
			mayBeHeader := headerAllowed && unicode.IsLetter([]rune(strings.TrimLeftFunc(text, isFiller))[0])
			headerAllowed, found = false, true
			in, err := parseLine(text, shape)
			if err != nil && mayBeHeader {
				err = fmt.Errorf("%w; if this line is a header, start it with #", err)
			}
			if err != nil {
				fail(err)
				return
			}
			if !yield(in, nil) {
				return
			}
		}
		switch err := lines.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			number++
			fail(fmt.Errorf("the line is longer than %d KiB: write one input a line", MaxLine>>10))
		case err != nil:
			yield(ulp.Input{}, err)
		case !found:
			yield(ulp.Input{}, fmt.Errorf("%s holds no inputs", name))
		}
	}
}

// scanLine splits at LF, CRLF and CR.
func scanLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func isFiller(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;"`, r) }

var (
	// spreadsheetError matches the cells that would pass for comments, after their #.
	spreadsheetError = regexp.MustCompile(`^(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|ERROR)!)([\s,;"]|$)`)
	// windowsSpecial matches an infinity or a NaN as older C libraries of Windows
	// print them. It would pass for the number 1 and a comment.
	windowsSpecial = regexp.MustCompile(`\b1\.#(?:INF|IND|QNAN|SNAN)0*(?:e\+0+)?`)
	// wrapping matches Excel's note of its separator, and Markdown's fences.
	wrapping = regexp.MustCompile("^(\"?sep=.\"?|```[a-z]*)$")
)

func respellSpecial(special string) string {
	if strings.Contains(special, "INF") {
		return "inf"
	}
	return "nan"
}

const decimalPointHint = "write decimals with a point, and no thousands separators"

func parseLine(text string, shape ulp.Shape) (ulp.Input, error) {
	switch {
	case strings.ContainsRune(text, 0):
		return ulp.Input{}, errors.New("this is not text: save the file as UTF-8, or as UTF-16 with a byte order mark")
	case isHeader(text, shape):
		return ulp.Input{}, fmt.Errorf("%.40q is not a number: only one header line may come first, and comments start with #", text)
	case strings.Contains(text, ",") && strings.Contains(text, ";"):
		return ulp.Input{}, fmt.Errorf("%.40q has both commas and semicolons: %s", text, decimalPointHint)
	}
	var fields []string
	// Spreadsheets and array literals leave separators at the end of a line.
	trimmed := strings.TrimRightFunc(strings.ReplaceAll(strings.ReplaceAll(text, `""`, ""), ";", ","), func(r rune) bool { return r != '"' && isFiller(r) })
	for cell := range strings.SplitSeq(trimmed, ",") {
		words := strings.Fields(cell)
		if len(words) == 0 {
			return ulp.Input{}, fmt.Errorf("%.40q has an empty field", text)
		}
		for _, word := range words {
			if len(word) > 2 && word[0] == '"' && word[len(word)-1] == '"' {
				word = word[1 : len(word)-1]
			}
			fields = append(fields, word)
		}
	}
	fields, err := SplitNumbers(fields, shape)
	if err != nil {
		return ulp.Input{}, err
	}
	in, err := ParseInput(fields, shape)
	if len(fields) > shape.Arguments() && strings.Contains(trimmed, ",") {
		err = fmt.Errorf("%w (commas separate arguments: %s)", err, decimalPointHint)
	}
	return in, err
}
