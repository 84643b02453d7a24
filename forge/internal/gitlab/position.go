package gitlab

import (
	"cmp"
	"context"
	"crypto/sha1"
	"fmt"
	"strconv"
	"strings"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// onFile is false for a draft with no position, which has one that is all null.
func onFile(p position) bool { return cmp.Or(p.NewPath, p.OldPath) != "" }

// threadAt reads a position. A push moves it to the new head, or leaves it with
// the last one that had its line, so that is as near as its origin can be told.
func threadAt(p position, head string) model.Thread {
	t := model.Thread{Path: cmp.Or(p.NewPath, p.OldPath), Side: model.Right, OriginalCommit: p.HeadSHA, Outdated: p.HeadSHA != head}
	if p.PositionType != "text" { // a whole file, or a spot in an image
		return t
	}
	t.OriginalLine = p.NewLine
	if p.NewLine == 0 {
		t.Side = model.Left
		t.OriginalLine = p.OldLine
	}
	// A push does not renumber the range, so only its length is believed.
	first := lineInCode(p.LineRange.Start, t.Side)
	if above := lineInCode(p.LineRange.End, t.Side) - first; first > 0 && above > 0 && above < t.OriginalLine {
		t.OriginalStartLine = t.OriginalLine - above
	}
	if !t.Outdated {
		t.StartLine = t.OriginalStartLine
		t.Line = t.OriginalLine
	}
	return t
}

// lineInCode reads one side's number in a line code, which is SHA1_OLD_NEW.
func lineInCode(end rangeEnd, side model.Side) int {
	_, numbers, _ := strings.Cut(end.LineCode, "_")
	old, number, _ := strings.Cut(numbers, "_")
	if side == model.Left {
		number = old
	}
	line, _ := strconv.Atoi(number)
	return line
}

// positionOf anchors a thread at its last line. An unchanged line needs both its numbers.
func positionOf(t host.NewThread, refs diffRefs) position {
	p := position{diffRefs: refs, PositionType: "text", NewPath: t.Path, OldPath: cmp.Or(t.OldPath, t.Path)}
	if t.Line == 0 {
		p.PositionType = "file"
		return p
	}
	if !t.Last.Changed || t.Side == model.Left {
		p.OldLine = t.Last.Old
	}
	if !t.Last.Changed || t.Side == model.Right {
		p.NewLine = t.Last.New
	}
	if t.StartLine != 0 {
		p.LineRange = lineRange{endAt(t, t.First), endAt(t, t.Last)}
	}
	return p
}

func endAt(t host.NewThread, line host.DiffLine) rangeEnd {
	end := rangeEnd{LineCode: fmt.Sprintf("%x_%d_%d", sha1.Sum([]byte(t.Path)), line.Old, line.New)}
	if line.Changed {
		end.Type = map[model.Side]string{model.Left: "old", model.Right: "new"}[t.Side]
	}
	return end
}

type versionKey struct {
	mergeRequest address
	head         string
}

// version gives the three commits that a position needs.
func (c *client) version(ctx context.Context, id address, head string) (diffRefs, error) {
	if known, ok := c.versions.Load(versionKey{id, head}); ok {
		return known.(diffRefs), nil
	}
	type version struct {
		Base  string `json:"base_commit_sha"`
		Start string `json:"start_commit_sha"`
		Head  string `json:"head_commit_sha"`
	}
	versions, err := list[version](ctx, c, id.route("versions"), nil)
	for _, v := range versions {
		if v.Head == head {
			return diffRefs{v.Base, v.Start, v.Head}, nil
		}
	}
	return diffRefs{}, cmp.Or(err, fmt.Errorf("%w: GitLab has no version of it at %.7s", host.ErrRefused, head))
}
