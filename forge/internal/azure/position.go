package azure

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/microsoft/azure-devops-go-api/azuredevops/v7/git"

	"github.com/gh-grippy/gh-grippy/forge/internal/host"
	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// A span counts lines and UTF-16 units from 1, and ends after its last character.
type span struct{ start, end *git.CommentPosition }

func (s span) empty() bool {
	start, end := value(s.start), value(s.end)
	return value(start.Line) == value(end.Line) && value(start.Offset) == value(end.Offset)
}

// lines gives first as 0 for a single line. A selection in the browser can take in
// the last line's end, and so stop at the very start of the next.
func (s span) lines(fromBrowser bool) (first, last int) {
	first = max(value(value(s.start).Line), 0)
	last = max(first, value(value(s.end).Line))
	if fromBrowser && last > first && value(s.end.Offset) <= 1 {
		last--
	}
	if first == last {
		return 0, last
	}
	return first, last
}

// locate reads a thread that was tracked to the last iteration.
func locate(node threadNode, iterations history) model.Thread {
	at := value(node.ThreadContext)
	change := value(node.PullRequestThreadContext)
	tracked := value(change.TrackingCriteria)
	compared := value(change.IterationContext)
	thread := model.Thread{Path: unrooted(value(at.FilePath)), Side: model.Right}
	now := span{at.RightFileStart, at.RightFileEnd}
	then := span{tracked.OrigRightFileStart, tracked.OrigRightFileEnd}
	if now.start == nil && then.start == nil {
		now = span{at.LeftFileStart, at.LeftFileEnd}
		then = span{tracked.OrigLeftFileStart, tracked.OrigLeftFileEnd}
		if now.start != nil || then.start != nil {
			thread.Side = model.Left
		}
	}
	if then.start == nil {
		then = now
	}
	first, second := value(compared.FirstComparingIteration), value(compared.SecondComparingIteration)
	thread.OriginalCommit = cmp.Or(iterations.numbered(second).source, iterations.headAt(value(node.PublishedDate).Time))
	thread.Outdated = now.empty() && !then.empty()
	// Between two iterations, the left side is the earlier head and not the base.
	if thread.Side == model.Left && first > 0 && first < second {
		thread.Side = model.Right
		thread.OriginalCommit = iterations.numbered(first).source
		thread.Outdated = true
	}
	fromBrowser := property(node.Properties, markersProperty) == ""
	thread.OriginalStartLine, thread.OriginalLine = then.lines(fromBrowser)
	if !thread.Outdated {
		thread.StartLine, thread.Line = now.lines(fromBrowser)
	}
	return thread
}

// threadContext spans whole lines, since a suggestion replaces exactly the span.
func threadContext(thread host.NewThread) *git.CommentThreadContext {
	at := &git.CommentThreadContext{FilePath: new("/" + thread.Path)}
	if thread.Line == 0 {
		return at
	}
	text := strings.TrimSuffix(thread.Last.Text, "\r")
	if thread.Line == 1 {
		text = strings.TrimPrefix(text, "\ufeff")
	}
	start := &git.CommentPosition{Line: new(cmp.Or(thread.StartLine, thread.Line)), Offset: new(1)}
	end := &git.CommentPosition{Line: &thread.Line, Offset: new(len(utf16.Encode([]rune(text))) + 1)}
	if thread.Side == model.Left {
		at.LeftFileStart = start
		at.LeftFileEnd = end
	} else {
		at.RightFileStart = start
		at.RightFileEnd = end
	}
	return at
}

// changeContext names one iteration twice, which means against the base.
func (t target) changeContext(ctx context.Context, thread host.NewThread) (*git.GitPullRequestCommentThreadContext, error) {
	it, err := t.iterationOf(ctx, thread.Commit)
	if err != nil {
		return nil, err
	}
	changes, err := t.changesIn(ctx, it.number)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(changes, func(c change) bool { return c.file().Path == thread.Path })
	if i < 0 {
		return nil, fmt.Errorf("%w: %s is not among the changed files", host.ErrRefused, safetext.Line(thread.Path))
	}
	return &git.GitPullRequestCommentThreadContext{
		ChangeTrackingId: &changes[i].ChangeTrackingID,
		IterationContext: &git.CommentIterationContext{FirstComparingIteration: &it.number, SecondComparingIteration: &it.number},
	}, nil
}
