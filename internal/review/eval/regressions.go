package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// These bound a file of regressions.
const (
	maxRegressionsBytes  = 16 << 20
	maxRegressionsValues = 1_000_000
)

// A Regression is a change in a repository's history, Base...Head, with the
// defects that it brought. One with no Repo is given some other way.
type Regression struct {
	ID, Repo, Base, Head string
	Defects              []Defect `json:"cases"`
}

// A Defect is one thing that a Regression broke.
type Defect struct {
	At place
	// Needs are the other lines that show it.
	Needs []place
	Words []string
	// Fix is the later commit that mends it, if there is one.
	Fix string
	// Refutes is a false claim about At, which then is no defect at all.
	Refutes string
}

type place struct {
	Path, Side string
	Lines      []int
}

func (p place) valid() bool {
	isRange := len(p.Lines) == 2 && p.Lines[0] >= 1 && p.Lines[1] >= p.Lines[0]
	return p.Path != "" && isRange && slices.Contains([]string{"", "left", "right"}, strings.ToLower(p.Side))
}

func (p place) label() Label {
	return Label{Path: p.Path, StartLine: p.Lines[0], Line: p.Lines[1], Deleted: strings.EqualFold(p.Side, "left")}
}

// Label allows the defect to be reported at any of its places.
func (d Defect) Label() Label {
	label := d.At.label()
	label.Words = d.Words
	for _, needed := range d.Needs {
		label.Also = append(label.Also, needed.label())
	}
	return label
}

// ReadRegressions reads one JSON object, which lists them under "changes".
func ReadRegressions(r io.Reader) ([]Regression, error) {
	text, err := io.ReadAll(io.LimitReader(safetext.Decode(r), maxRegressionsBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxRegressionsBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", maxRegressionsBytes>>20)
	}
	if bytes.Count(text, []byte(",")) > maxRegressionsValues {
		return nil, fmt.Errorf("it has more than the limit of %d values", maxRegressionsValues)
	}
	var file struct{ Changes []Regression }
	if err := json.Unmarshal(text, &file); err != nil {
		return nil, fmt.Errorf(`line %d: it must be one JSON object with a list "changes": %w`, lineOfFault(text, err), err)
	}
	if len(file.Changes) == 0 {
		return nil, errors.New(`it has nothing under "changes"`)
	}
	for i := range file.Changes {
		change := &file.Changes[i]
		change.Defects = slices.DeleteFunc(change.Defects, func(d Defect) bool { return d.Refutes != "" })
		if err := change.check(); err != nil {
			return nil, fmt.Errorf("change %d: %w", i+1, err)
		}
	}
	return file.Changes, nil
}

func lineOfFault(text []byte, err error) int {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = wrong.Offset
	}
	return 1 + bytes.Count(text[:offset], []byte("\n"))
}

func (r *Regression) check() error {
	switch {
	case r.Repo == "" && r.ID != "":
		return nil
	case strings.Count(r.Repo, "/") != 1 || !fs.ValidPath(r.Repo):
		return fmt.Errorf("repo must be OWNER/NAME, not %q", r.Repo)
	case r.Base == "" || r.Head == "":
		return errors.New("base and head must each name a commit")
	case r.Defects == nil:
		return errors.New("cases is missing; write [] for a change with no defect")
	}
	for i, d := range r.Defects {
		if !d.At.valid() || slices.ContainsFunc(d.Needs, func(p place) bool { return !p.valid() }) {
			return fmt.Errorf("case %d: at and needs must each have a path, lines as [first, last], and no side but LEFT or RIGHT", i+1)
		}
		if slices.Contains(d.Words, "") {
			return fmt.Errorf("case %d has an empty word", i+1)
		}
	}
	return nil
}

// Backport makes in old the edit that a later commit made from before to after.
// It fails if the lines that this replaces were not there yet.
func Backport(old, before, after []byte) (_ []byte, ok bool) {
	oldLines := diff.SplitLines(old)
	beforeLines := diff.SplitLines(before)
	afterLines := diff.SplitLines(after)
	drift := diff.Edits(beforeLines, oldLines)
	for _, edit := range slices.Backward(diff.Edits(beforeLines, afterLines)) {
		shift := 0
		for _, d := range drift {
			if d.OldStart < edit.OldEnd && edit.OldStart < d.OldEnd {
				return nil, false
			}
			if d.OldEnd <= edit.OldStart {
				shift = d.NewEnd - d.OldEnd
			}
		}
		oldLines = slices.Replace(oldLines, edit.OldStart+shift, edit.OldEnd+shift, afterLines[edit.NewStart:edit.NewEnd]...)
	}
	return []byte(strings.Join(append(oldLines, ""), "\n")), true
}
