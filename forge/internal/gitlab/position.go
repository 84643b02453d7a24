package gitlab

import (
	"cmp"
	"context"
	"crypto/sha1"
	"fmt"
	"strconv"
	"strings"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/model"
)

// onFile is false for a draft with no position, which has one that is all null.
func onFile(p *sdk.NotePosition) bool { return p != nil && cmp.Or(p.NewPath, p.OldPath) != "" }

// threadAt reads a position. A push moves it to the new head, or leaves it with
// the last one that had its line, so that is as near as its origin can be told.
func threadAt(p *sdk.NotePosition, head string) model.Thread {
	t := model.Thread{Path: cmp.Or(p.NewPath, p.OldPath), Side: model.Right, OriginalCommit: p.HeadSHA, Outdated: p.HeadSHA != head}
	if p.PositionType != "text" { // a whole file, or a spot in an image
		return t
	}
	t.OriginalLine = int(p.NewLine)
	if p.NewLine == 0 {
		t.Side = model.Left
		t.OriginalLine = int(p.OldLine)
	}
	// A push does not renumber the range, so only its length is believed.
	lines := valueOf(p.LineRange)
	first := lineInCode(lines.StartRange, t.Side)
	if above := lineInCode(lines.EndRange, t.Side) - first; first > 0 && above > 0 && above < t.OriginalLine {
		t.OriginalStartLine = t.OriginalLine - above
	}
	if !t.Outdated {
		t.StartLine = t.OriginalStartLine
		t.Line = t.OriginalLine
	}
	return t
}

// lineInCode reads one side's number in a line code, which is SHA1_OLD_NEW.
func lineInCode(end *sdk.LinePosition, side model.Side) int {
	_, numbers, _ := strings.Cut(valueOf(end).LineCode, "_")
	old, number, _ := strings.Cut(numbers, "_")
	if side == model.Left {
		number = old
	}
	line, _ := strconv.Atoi(number)
	return line
}

// position anchors a thread at its last line. An unchanged line needs both its numbers.
func position(t host.NewThread, refs sdk.MergeRequestDiffRefs) *sdk.PositionOptions {
	p := &sdk.PositionOptions{
		BaseSHA: &refs.BaseSha, StartSHA: &refs.StartSha, HeadSHA: &refs.HeadSha,
		NewPath: &t.Path, OldPath: new(cmp.Or(t.OldPath, t.Path)), PositionType: new("text"),
	}
	if t.Line == 0 {
		p.PositionType = new("file")
		return p
	}
	if !t.Last.Changed || t.Side == model.Left {
		p.OldLine = new(int64(t.Last.Old))
	}
	if !t.Last.Changed || t.Side == model.Right {
		p.NewLine = new(int64(t.Last.New))
	}
	if t.StartLine != 0 {
		p.LineRange = &sdk.LineRangeOptions{Start: rangeEnd(t, t.First), End: rangeEnd(t, t.Last)}
	}
	return p
}

// rangeEnd leaves out the line numbers, for which some versions answer 400.
func rangeEnd(t host.NewThread, line host.DiffLine) *sdk.LinePositionOptions {
	end := &sdk.LinePositionOptions{LineCode: new(fmt.Sprintf("%x_%d_%d", sha1.Sum([]byte(t.Path)), line.Old, line.New))}
	if line.Changed {
		end.Type = new(map[model.Side]string{model.Left: "old", model.Right: "new"}[t.Side])
	}
	return end
}

type versionKey struct {
	mergeRequest address
	head         string
}

// version gives the three commits that a position needs.
func (c *client) version(ctx context.Context, id address, head string) (sdk.MergeRequestDiffRefs, error) {
	if known, ok := c.versions.Load(versionKey{id, head}); ok {
		return known.(sdk.MergeRequestDiffRefs), nil
	}
	versions, err := list(ctx, c, func(page sdk.ListOptions, o option) ([]*sdk.MergeRequestDiffVersion, *sdk.Response, error) {
		return c.sdk.MergeRequests.GetMergeRequestDiffVersions(id.project, id.iid, &sdk.GetMergeRequestDiffVersionsOptions{ListOptions: page}, o)
	})
	for _, v := range versions {
		if v.HeadCommitSHA == head {
			return sdk.MergeRequestDiffRefs{BaseSha: v.BaseCommitSHA, StartSha: v.StartCommitSHA, HeadSha: head}, nil
		}
	}
	return sdk.MergeRequestDiffRefs{}, cmp.Or(err, fmt.Errorf("%w: GitLab has no version of it at %.7s", host.ErrRefused, head))
}
