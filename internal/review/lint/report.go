// Package lint reads other tools' findings from SARIF 2.1.0 and from reviewdog's
// rdjson and rdjsonl, and places them in a change.
//
// A report is read whole or not at all, and an error names the place of the
// fault. A report's silence counts as evidence only where Read says so.
package lint

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// The largest input that Parse reads. Two bytes of JSON can decode to hundreds,
// so its values are bounded as well as its size.
const (
	maxReportBytes  = 64 << 20
	maxReportValues = 1_000_000
	maxTools        = 20
)

// A Report is what one tool found.
type Report struct {
	// Tool is in lower case, and empty when the report does not name it.
	Tool string
	// Partial is set when the tool may have missed something that it would
	// otherwise report, as after a crash or a syntax error.
	Partial bool
	// Blank is set for no output at all, which is rdjsonl with nothing to report,
	// and also what a crash leaves.
	Blank bool

	results []result
	// files are those that the tool read, or nil if it does not say.
	files []string
	// unread are those that it says it could not read.
	unread []string
}

type result struct {
	path     string
	at       region // zero for a whole file
	extent   *extent
	cellLine int // stands in for at, in a notebook
	severity model.Severity
	security bool
	related  []related

	rule, link, message string
	// arguments fill the message's placeholders, once a finding is made of it.
	arguments []string
	fix       fix
}

// A document is the top of any of the three formats.
type document struct {
	sarifLog
	rdDiagnostic
	Diagnostics []rdDiagnostic `json:"diagnostics"`
}

var errUnknownFormat = errors.New("this is not SARIF 2.1.0, rdjson or rdjsonl; ask the linter for one of those formats")

// Parse returns one report for each tool in the input. A tool that is not empty
// takes the place of every name there.
func Parse(r io.Reader, tool string) ([]Report, error) {
	text, err := io.ReadAll(io.LimitReader(safetext.Decode(r), maxReportBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxReportBytes {
		return nil, fmt.Errorf("the report is larger than %d MiB; run the linter on fewer files", maxReportBytes>>20)
	}
	if max(bytes.Count(text, []byte(",")), bytes.Count(text, []byte("{"))) > maxReportValues {
		return nil, fmt.Errorf("the report has more than %d values; run the linter on fewer files", maxReportValues)
	}
	var reports []Report
	if isBlank(text) && tool != "" {
		reports = []Report{{Blank: true}}
	}
	for at := skipTitle(text); !isBlank(text[at:]); {
		at += len(text[at:]) - len(bytes.TrimLeft(text[at:], " \t\r\n"))
		if len(reports) > 0 && !bytes.ContainsAny(text[at:], "{}") {
			break // golangci-lint prints statistics after its JSON
		}
		more, size, err := parseDocument(text[at:])
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(text[:at+size], []byte("\n")), err)
		}
		reports = append(reports, more...)
		at += size
	}
	reports = byTool(reports, tool)
	if len(reports) > maxTools {
		return nil, fmt.Errorf("the report names more than %d tools; give it one name with --tool", maxTools)
	}
	return reports, nil
}

func isBlank(text []byte) bool { return len(bytes.TrimSpace(text)) == 0 }

// skipTitle passes what a package manager or a person put above the JSON.
func skipTitle(text []byte) int {
	brace := bytes.IndexAny(text, "{}")
	start := bytes.LastIndexByte(text[:max(brace, 0)], '\n') + 1
	if bytes.HasSuffix(bytes.TrimSpace(text[:start]), []byte("[")) {
		return 0
	}
	return start
}

// parseDocument reads the JSON value that text begins with. The size is how far
// it got: to the value's end or, with an error, to the fault.
func parseDocument(text []byte) (reports []Report, size int, err error) {
	if text[0] != '{' {
		return nil, 0, errUnknownFormat
	}
	var doc document
	decoder := json.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&doc); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, int(syntax.Offset) - 1, fmt.Errorf("the JSON is broken: %w", err)
		}
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			field := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
			if field != "" { // it is named as in Go, and in JSON it starts in lower case
				field = strings.ToLower(field[:1]) + field[1:]
			}
			return nil, min(int(wrong.Offset), len(text)), fmt.Errorf("%q cannot be a JSON %s", field, wrong.Value)
		}
		return nil, len(bytes.TrimSpace(text)), errors.New("the JSON is cut short; run the linter again")
	}
	switch {
	case doc.Runs != nil || doc.Version != "":
		reports, err = doc.reports()
	case doc.Message != "" || doc.Location != nil:
		reports, err = rdReports(rdDiagnostic{}, []rdDiagnostic{doc.rdDiagnostic})
	case doc.Diagnostics != nil || doc.Source.Name != "":
		reports, err = rdReports(doc.rdDiagnostic, doc.Diagnostics)
	default:
		err = errUnknownFormat
	}
	if err != nil {
		return nil, 0, err
	}
	return reports, int(decoder.InputOffset()), nil
}

// byTool joins the reports of each tool, lest one close what another found.
func byTool(reports []Report, tool string) []Report {
	var joined []Report
	index := map[string]int{}
	for _, r := range reports {
		r.Tool = strings.ToLower(strings.TrimSpace(cmp.Or(tool, r.Tool)))
		r.Partial = r.Partial || r.Tool == "" || slices.ContainsFunc(r.results, stopsAnalysis)
		r.noteUnread()
		i, seen := index[r.Tool]
		if !seen {
			index[r.Tool] = len(joined)
			joined = append(joined, r)
			continue
		}
		all := &joined[i]
		all.results = append(all.results, r.results...)
		all.unread = append(all.unread, r.unread...)
		all.Partial = all.Partial || r.Partial
		if all.files != nil && r.files != nil {
			all.files = append(all.files, r.files...)
		} else {
			all.files = nil
		}
	}
	return joined
}

// stopsAnalysis recognises the results by which golangci-lint, ruff and ESLint
// say that they could not understand the code.
func stopsAnalysis(r result) bool {
	byRule := slices.Contains([]string{"typecheck", "invalid-syntax", "E999"}, r.rule)
	byMessage := strings.HasPrefix(r.message, "SyntaxError:") || strings.HasPrefix(r.message, "Parsing error:")
	return byRule || byMessage
}

// noteUnread finds the results by which ruff, flake8 and pylint say that they
// could not open, decode or parse a file. Those are about the whole file.
func (r *Report) noteUnread() {
	for i, found := range r.results {
		byCode := slices.Contains([]string{"E902", "io-error"}, found.rule)
		byPylint := r.Tool == "pylint" && slices.Contains([]string{"E0001", "F0001", "F0002", "F0010"}, found.rule)
		if byCode || byPylint {
			r.unread = append(r.unread, found.path)
			r.results[i].at = region{}
		}
	}
}

// severityOf maps both formats' levels. With none, SARIF means a warning.
func severityOf(level string) (model.Severity, error) {
	switch strings.ToLower(strings.TrimSpace(level)) {
	case "error":
		return model.High, nil
	case "warning", "unknown_severity", "":
		return model.Medium, nil
	case "note", "none", "info":
		return model.Low, nil
	}
	return "", fmt.Errorf("%q is not a level such as error or warning", level)
}

func (r result) check() error {
	switch {
	case strings.TrimSpace(r.message) == "":
		return errors.New("it has no message")
	case r.at.startLine < 0 || r.at.endLine < r.at.startLine:
		return fmt.Errorf("lines %d to %d are not a range", r.at.startLine, r.at.endLine)
	}
	return nil
}
