package fakegitlab

import (
	"cmp"
	"crypto/sha1"
	"fmt"
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/testkit/barerepo"
)

// A Position is a place in one version of a merge request. An added line has only
// NewLine, a removed one only OldLine, and an unchanged one both.
type Position struct {
	BaseSHA   string     `json:"base_sha"`
	StartSHA  string     `json:"start_sha"`
	HeadSHA   string     `json:"head_sha"`
	Type      string     `json:"position_type"`
	OldPath   string     `json:"old_path"`
	NewPath   string     `json:"new_path"`
	OldLine   int        `json:"old_line,omitempty"`
	NewLine   int        `json:"new_line,omitempty"`
	LineRange *LineRange `json:"line_range"`
}

// A LineRange keeps the numbers that it was written with, whatever is pushed.
type LineRange struct {
	Start RangeEnd `json:"start"`
	End   RangeEnd `json:"end"`
}

// A RangeEnd is the first or last line of a range.
type RangeEnd struct {
	LineCode string `json:"line_code"`
	Type     string `json:"type,omitempty"`
	OldLine  int    `json:"old_line,omitempty"`
	NewLine  int    `json:"new_line,omitempty"`
}

func (p *Position) version() version { return version{p.BaseSHA, p.StartSHA, p.HeadSHA} }

func (p *Position) setVersion(v version) {
	p.BaseSHA = v.base
	p.StartSHA = v.start
	p.HeadSHA = v.head
}

// malformed is what GitLab's check of parameters says, which even a draft meets.
func (p *Position) malformed() string {
	switch {
	case p == nil:
	case p.BaseSHA == "", p.StartSHA == "", p.HeadSHA == "":
		return "position[base_sha], position[start_sha], position[head_sha] are missing"
	case p.Type != "text" && p.Type != "file":
		return "position[position_type] does not have a valid value"
	case p.LineRange != nil && p.LineRange.Start.OldLine+p.LineRange.Start.NewLine+p.LineRange.End.OldLine+p.LineRange.End.NewLine > 0:
		return "position must be a valid json schema"
	}
	return ""
}

// rangeEnds gives each row of a file its line code, from the diff's running counters.
func rangeEnds(file barerepo.ChangedFile) []RangeEnd {
	ends := make([]RangeEnd, len(file.Rows))
	var left, right int
	for i, row := range file.Rows {
		if strings.HasPrefix(row.Text, "@") {
			ranges := strings.Fields(row.Text)
			_, _ = fmt.Sscanf(ranges[1], "-%d", &left)
			_, _ = fmt.Sscanf(ranges[2], "+%d", &right)
			continue
		}
		ends[i].LineCode = fmt.Sprintf("%x_%d_%d", sha1.Sum([]byte(file.Path)), left, right)
		ends[i].Type = map[byte]string{'+': "new", '-': "old"}[row.Text[0]]
		left += min(row.Left, 1)
		right += min(row.Right, 1)
	}
	return ends
}

// inDiff reports whether GitLab finds a line code for a position.
func (m *MergeRequest) inDiff(p *Position, body string) bool {
	if !slices.Contains(m.versions, p.version()) {
		return false
	}
	file, changed := barerepo.FileAt(m.Project.git.Diff(p.BaseSHA, p.HeadSHA), p.NewPath)
	refused := m.s.rules.Refuse != nil && m.s.rules.Refuse(p.NewPath, cmp.Or(p.NewLine, p.OldLine), body)
	if !changed || refused || p.OldPath != cmp.Or(file.OldPath, file.Path) {
		return false
	}
	if p.Type == "file" {
		return true
	}
	row := slices.IndexFunc(file.Rows, func(r barerepo.Row) bool { return r.Left == p.OldLine && r.Right == p.NewLine })
	if row < 0 || p.OldLine+p.NewLine == 0 {
		return false
	}
	// GitLab would store a wrong range, and then fail to draw it.
	if ends := rangeEnds(file); p.LineRange != nil && (p.LineRange.End != ends[row] || !slices.Contains(ends[:row+1], p.LineRange.Start)) {
		m.s.t.Errorf("fake GitLab: the range %+v does not end at %+v, or begins on no line before it", *p.LineRange, ends[row])
	}
	return true
}

// A Place is some lines of the latest version. Line is 0 for the whole file.
type Place struct {
	Path            string
	Left            bool
	StartLine, Line int
}

func (at Place) row(file barerepo.ChangedFile, line int) int {
	if at.Left {
		return file.Find("LEFT", line)
	}
	return file.Find("RIGHT", line)
}

// position is what the browser sends, or nil for a place outside the diff.
func (m *MergeRequest) position(at Place) *Position {
	file, changed := barerepo.FileAt(m.files(), at.Path)
	row := at.row(file, at.Line)
	if !changed || (at.Line > 0 && row < 0) {
		return nil
	}
	p := &Position{Type: "file", NewPath: file.Path, OldPath: cmp.Or(file.OldPath, file.Path)}
	p.setVersion(m.latest())
	if at.Line > 0 {
		p.Type = "text"
		p.OldLine = file.Rows[row].Left
		p.NewLine = file.Rows[row].Right
	}
	if at.StartLine > 0 {
		ends := rangeEnds(file)
		p.LineRange = &LineRange{ends[at.row(file, at.StartLine)], ends[row]}
	}
	return p
}

// trace moves a thread to the latest version, unless its last line changed.
func (m *MergeRequest) trace(d *Discussion) {
	old := d.Position
	at := Place{Path: old.NewPath, Left: old.Type == "text" && old.NewLine == 0}
	if at.Left {
		pushed, _ := barerepo.FileAt(m.Project.git.Diff(old.BaseSHA, m.latest().base), old.OldPath)
		at.Line = pushed.Carry(old.OldLine)
	} else if old.NewLine > 0 {
		pushed, _ := barerepo.FileAt(m.Project.git.Diff(old.HeadSHA, m.latest().head), old.NewPath)
		at.Line = pushed.Carry(old.NewLine)
	}
	if moved := m.position(at); moved != nil && moved.Type == old.Type {
		moved.LineRange = old.LineRange
		d.Position = moved
		return
	}
	m.addNote(d, m.proposal.Author, fmt.Sprintf("changed this line in version %d of the diff", len(m.versions))).System = true
	if m.Project.settings.ResolveOutdated && d.ResolvedBy == "" {
		d.ResolvedBy = m.proposal.Author
	}
}
