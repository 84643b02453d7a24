package browse

import (
	"context"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// onPastLine reports whether the user is on a line of one commit that the new code lacks.
func (f *feature) onPastLine() bool {
	if f.w.Focused() != nil || f.w.Reader == nil {
		return false
	}
	_, _, found := f.w.Reader.PastLine()
	return found
}

// namesAt returns the work of reading the names on the cursor's line, as namesOn does.
func (f *feature) namesAt(column int) func(context.Context, *codenav.Codebase) (lineNames, error) {
	if f.onPastLine() {
		file, at, _ := f.w.Reader.PastLine()
		return func(ctx context.Context, code *codenav.Codebase) (lineNames, error) {
			return namesOnPastLine(ctx, code, file, at, column), ctx.Err()
		}
	}
	at := f.w.Selection().Anchor
	return func(ctx context.Context, code *codenav.Codebase) (lineNames, error) {
		return namesOn(ctx, code, at, column), ctx.Err()
	}
}

// namesOnPastLine asks from the base if the whole change deletes the line too. A
// line that came and went within the change can only be asked about from its file.
func namesOnPastLine(ctx context.Context, code *codenav.Codebase, file model.File, at model.Anchor, column int) lineNames {
	commit := codenav.New(lifecycle.Snapshot{Change: model.Change{Files: []model.File{file}}}, nil, codenav.Filter{})
	whole, _ := code.Changed(at.Path)
	if line := deletedLine(whole, readLine(ctx, commit.On(at.Side), at).text, at.Line); line > 0 {
		return namesOn(ctx, code, model.Anchor{Path: whole.Path, Side: model.Left, Line: line}, column)
	}
	names := namesOn(ctx, commit, at, column)
	names.from = model.Anchor{Path: at.Path, Side: model.Right}
	return names
}

// deletedLine is the number of the nearest deleted line with a text, or 0.
func deletedLine(file model.File, text string, near int) (number int) {
	distance := func(line int) int { return max(line-near, near-line) }
	for _, hunk := range file.Hunks {
		for _, line := range hunk.Lines {
			nearer := number == 0 || distance(line.Old) < distance(number)
			if line.Deleted() && line.Text == text && nearer {
				number = line.Old
			}
		}
	}
	return number
}
