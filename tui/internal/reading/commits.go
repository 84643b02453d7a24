package reading

import (
	"context"
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/app"
	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/cells"
	"github.com/gh-grippy/gh-grippy/tui/internal/ui"
	"github.com/gh-grippy/gh-grippy/tui/internal/widget"
)

// longestSubject is the most that the banner shows whole on a narrow screen.
const longestSubject = 50

// withCommits calls then once the change is known to have commits.
func (r *Reader) withCommits(then func()) {
	if r.commits != nil {
		then()
		return
	}
	ui.Go(r.w, r.w.Session.Commits, func(commits []model.Commit, err error) {
		switch {
		case err != nil:
			r.w.Fail(err)
		case len(commits) == 0:
			r.w.Warn("This change has no commits of its own.")
		default:
			r.commits = commits
			then()
		}
	})
}

// nextCommit steps through the commits, with the whole change between the last
// and the first.
func (r *Reader) nextCommit(direction int) {
	r.withCommits(func() {
		stops := len(r.commits) + 1
		r.showCommit((r.wanted+1+direction+stops)%stops - 1)
	})
}

func (r *Reader) chooseCommit() {
	r.withCommits(func() {
		if r.w.Focused() != nil {
			return // the user went on to something else while the commits were read
		}
		choices := []widget.Choice{{Label: "The whole change"}}
		for _, c := range r.commits {
			choices = append(choices, widget.Choice{Label: c.Subject, Detail: fmt.Sprintf("%.7s", c.ID), Alias: c.ID})
		}
		widget.Pick(r.w, "Read a commit", choices, func(index int) { r.showCommit(index - 1) })
	})
}

func (r *Reader) showCommit(index int) {
	if index == notACommit {
		r.showWhole()
		return
	}
	commit := r.commits[index]
	session := r.w.Session
	view := &excerptView{
		commit: index,
		title:  fmt.Sprintf("Commit %d of %d", index+1, len(r.commits)),
		detail: fmt.Sprintf("%.7s %s (%s)", commit.ID, commit.Subject, commit.Author),
	}
	if commit.Body != "" || cells.Width(commit.Subject) > longestSubject {
		view.message = strings.TrimSpace(commit.Subject + "\n\n" + commit.Body)
	}
	r.load(view, func(ctx context.Context) (source.Excerpt, error) { return session.CommitChange(ctx, commit.ID) })
}

func (r *Reader) toggleSinceReview() {
	if r.excerpt != nil && !r.onCommit() {
		r.showWhole()
		return
	}
	r.load(&excerptView{commit: notACommit, title: sinceTitle}, r.w.Session.Record.SinceReview)
}

// load fills an excerpt off the loop and shows it, unless another is asked for first.
func (r *Reader) load(view *excerptView, read func(context.Context) (source.Excerpt, error)) {
	const progressID = "excerpt"
	r.stopLoading()
	r.wanted = view.commit
	r.w.ShowProgress(ui.Progress{ID: progressID, Label: "loading"})
	session := r.w.Session
	life := r.life
	abandoned := false
	cancel := ui.Go(r.w, func(ctx context.Context) (*excerptView, error) {
		excerpt, err := read(ctx)
		if err == nil {
			view.fill(life, session, excerpt)
		}
		return view, err
	}, func(view *excerptView, err error) {
		if abandoned {
			return
		}
		r.stopLoading()
		r.w.Fail(err)
		if err == nil {
			r.showExcerpt(view)
		}
	})
	r.stopLoading = func() {
		abandoned = true
		cancel()
		r.w.EndProgress(progressID)
	}
}

func (view *excerptView) fill(ctx context.Context, session *app.Session, excerpt source.Excerpt) {
	view.files = excerpt.Change.Files
	view.digest = digestOf(ctx, session, excerpt)
	view.later = map[string][]diff.Edit{}
	view.content = func(path string) ([]byte, error) {
		file, changed := excerpt.Change.File(path)
		if !changed && view.commit == notACommit {
			return session.Source.Content(ctx, path, model.Right)
		}
		return excerpt.Content(ctx, file, model.Right)
	}
	if len(view.files) == 0 {
		view.detail += " (nothing changed)"
	}
	whole := map[string]model.File{}
	for _, f := range session.Source.Change().Files {
		whole[f.Path] = f
	}
	for _, f := range view.files {
		view.reasons = append(view.reasons, foldReason(session, f))
		now, changed := whole[f.Path]
		if !changed {
			continue
		}
		if view.commit == notACommit || (now.NewBlob != "" && now.NewBlob == f.NewBlob) {
			view.later[f.Path] = nil
			continue
		}
		// A file that cannot be read at both ends is shown, but takes no comments.
		then, errThen := excerpt.Content(ctx, f, model.Right)
		latest, errLatest := session.Source.Content(ctx, f.Path, model.Right)
		if errThen == nil && errLatest == nil {
			view.later[f.Path] = diff.Edits(diff.SplitLines(then), diff.SplitLines(latest))
		}
	}
}
