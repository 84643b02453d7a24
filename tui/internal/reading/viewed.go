package reading

import (
	"context"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
	"github.com/gh-grippy/gh-grippy/tui/internal/filetree"
)

func (r *Reader) needViewable() string {
	if r.onCommit() {
		return "Files are marked as viewed in the whole change, not in one commit."
	}
	if _, paths := r.viewable(); len(paths) == 0 {
		return "Select a file of the change first."
	}
	return ""
}

func (r *Reader) onFolder() bool { return r.inTree && r.tree.File() == filetree.NoFile }

// viewable is the cursor's file, or the files of its folder or kind, and what to call them.
func (r *Reader) viewable() (name string, paths []string) {
	if !r.onFolder() {
		path := r.diff.Cursor().Path
		if slices.ContainsFunc(r.whole.files, func(f model.File) bool { return f.Path == path }) {
			paths = []string{path}
		}
		return path, paths
	}
	name, files := r.tree.Folder()
	for _, i := range files {
		if path := r.files[i].Path; r.excerpt == nil || r.excerpt.inChange(path) {
			paths = append(paths, path)
		}
	}
	return name, paths
}

// toggleViewed folds viewed files away and moves on to the next that is not. A
// folder loses its marks only if all its files have one.
func (r *Reader) toggleViewed() {
	name, paths := r.viewable()
	viewed := slices.ContainsFunc(paths, func(path string) bool { return !r.w.State.Viewed[path] })
	paths = slices.DeleteFunc(paths, func(path string) bool { return r.w.State.Viewed[path] == viewed })
	shown := r.page
	record := r.w.Session.Record
	from := r.diff.Cursor().File
	if r.onFolder() {
		_, files := r.tree.Folder()
		from = files[0]
	}
	undo := func(ctx context.Context) error {
		r.w.Post(func() { shown.diff.GoToFile(from) })
		return record.SetAllViewed(ctx, paths, !viewed)
	}
	if viewed {
		shown.diff.GoToFile(from)
	}
	r.w.Write(func(ctx context.Context) error { return record.SetAllViewed(ctx, paths, viewed) }, func() {
		r.w.Undoable("the viewed mark on "+name, undo)
		if viewed {
			shown.goToUnviewed(from)
			r.followViewed()
			r.keepPlace()
			r.announceEnd()
		}
	})
}

// announceEnd names the next step once there is nothing left to read.
func (r *Reader) announceEnd() {
	if slices.ContainsFunc(r.whole.files, func(f model.File) bool { return !r.w.State.Viewed[f.Path] }) {
		return
	}
	news := "Every file is viewed."
	if r.w.State.PullRequest != nil {
		news += " " + r.w.Keys.Key("submit") + " submits your review, or approves."
	}
	r.w.Notify(news)
}

func (p *page) goToUnviewed(after int) {
	from := slices.Index(p.shown, after)
	for step := 1; step <= len(p.shown); step++ {
		if next := p.shown[(from+step)%len(p.shown)]; !p.tree.Entries[next].Viewed {
			p.diff.GoToFile(next)
			return
		}
	}
}

// followViewed keeps the filter of unviewed files true.
func (r *Reader) followViewed() {
	if r.filter.unviewed {
		r.arrange(r.page, keepCurrent)
	}
}
