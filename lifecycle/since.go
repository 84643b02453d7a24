package lifecycle

import (
	"cmp"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// Since returns what the author changed between an earlier snapshot and the
// current one, leaving out what came from the base. Its right side is the
// current head. It reports false when the earlier snapshot cannot be had.
func (t *Tracker) Since(key string) (model.Change, bool) {
	p := t.pairWith(key)
	if p == nil {
		return model.Change{}, false
	}
	change := model.Change{Base: p.then.Change.Head, Head: t.now.Change.Head}
	for _, file := range t.now.Change.Files {
		if since, changed := p.since(file); changed {
			change.Files = append(change.Files, since)
		}
	}
	for _, old := range p.then.Change.Files {
		if _, stays := p.successors[old.Path]; !stays {
			if since, changed := p.withdrawn(old); changed {
				change.Files = append(change.Files, since)
			}
		}
	}
	slices.SortStableFunc(change.Files, func(a, b model.File) int { return cmp.Compare(a.Path, b.Path) })
	return change, true
}

// Unchanged reports whether what the change does to a file is what it did in an
// earlier snapshot, and gives the file's current name.
func (t *Tracker) Unchanged(key, path string) (string, bool) {
	p := t.pairWith(key)
	if p == nil {
		return "", false
	}
	next, ok := p.successors[path]
	if !ok {
		return "", false
	}
	since, changed := p.since(t.now.files[next])
	onlyRenamed := since.Status == model.Renamed && len(since.Hunks) == 0 && since.OldBlob == since.NewBlob
	return next, !changed || onlyRenamed
}

// since compares a file's change with the earlier one.
func (p *snapshotPair) since(file model.File) (model.File, bool) {
	earlier, ok := p.predecessors[file.Path]
	if !ok {
		return file, true
	}
	old := p.then.files[earlier]
	out := model.File{Path: file.Path, Binary: file.Binary, OldBlob: file.NewBlob, NewBlob: file.NewBlob, Status: model.Modified}
	mayBeRename := file.Status == model.Renamed || file.Status == model.Added || old.Status == model.Renamed
	switch {
	case !old.Exists(model.Right) && !file.Exists(model.Right):
		return out, false
	case !old.Exists(model.Right):
		out.Status = model.Added
	case !file.Exists(model.Right):
		out.Status = model.Deleted
	case old.Path != file.Path && mayBeRename:
		out.Status = model.Renamed
		out.OldPath = old.Path
	}
	modeChanged := old.NewMode != file.NewMode && (old.OldMode != old.NewMode || file.OldMode != file.NewMode)
	if modeChanged {
		out.OldMode = old.NewMode
		out.NewMode = file.NewMode
	}
	if file.NewBlob != "" && file.NewBlob == old.NewBlob && file.OldBlob == old.OldBlob {
		return out, modeChanged || out.Status != model.Modified
	}
	before, after, known := p.versions(old, file)
	switch {
	case known:
		out = withHunks(out, before, after)
	case fileDigest(old) != fileDigest(file):
		return file, true
	}
	return out, len(out.Hunks) > 0 || modeChanged || out.Status != model.Modified
}

// versions returns the earlier head's file as it would be on the current base,
// and the current head's.
func (p *snapshotPair) versions(old, file model.File) (before, after []byte, ok bool) {
	oldHead, hasOldHead := p.then.content(old, model.Right)
	head, hasHead := p.now.content(file, model.Right)
	hasHeads := hasOldHead && hasHead
	sameBase := old.OldBlob != "" && old.OldBlob == file.OldBlob
	replayable := old.Exists(model.Left) && old.Exists(model.Right) && file.Exists(model.Left)
	if sameBase || !replayable {
		return oldHead, head, hasHeads
	}
	oldBase, hasOldBase := p.then.content(old, model.Left)
	base, hasBase := p.now.content(file, model.Left)
	return replay(oldBase, oldHead, base, head), head, hasHeads && hasOldBase && hasBase
}

// withdrawn shows a file that left the change going back to the base's version.
// If the base took the change over, there is nothing to show.
func (p *snapshotPair) withdrawn(old model.File) (model.File, bool) {
	name := p.successor(old.Path, model.Right)
	out := model.File{Path: name, Binary: old.Binary, Status: model.Modified}
	oldBase, hasOldBase := p.then.content(old, model.Left)
	oldHead, hasOldHead := p.then.content(old, model.Right)
	current, exists := p.now.content(model.File{Path: name}, model.Right)
	if !exists {
		current = oldBase
	}
	switch {
	case old.Status == model.Added && !exists:
		out.Status = model.Deleted
	case old.Status == model.Deleted:
		out.Status = model.Added
	case name != old.Path:
		out.Status = model.Renamed
		out.OldPath = old.Path
	}
	if !hasOldBase || !hasOldHead {
		return out, true
	}
	if old.Status != model.Deleted {
		oldHead = replay(oldBase, oldHead, current, current)
	}
	out = withHunks(out, oldHead, current)
	return out, len(out.Hunks) > 0 || out.Status != model.Modified
}

// content is a text file's bytes, which are none on a side where it is absent.
func (s *snapshotIndex) content(file model.File, side model.Side) ([]byte, bool) {
	switch {
	case file.Binary || s.Content == nil:
		return nil, false
	case !file.Exists(side):
		return nil, true
	}
	return s.Content(file.Path, side)
}

func withHunks(file model.File, before, after []byte) model.File {
	file.Hunks = diff.Hunks(before, after, diff.Context)
	file.Additions, file.Deletions = diff.Count(file.Hunks)
	file.OldBlob = ""
	file.NewBlob = ""
	if file.Exists(model.Left) {
		file.OldBlob = diff.BlobID(before)
	}
	if file.Exists(model.Right) {
		file.NewBlob = diff.BlobID(after)
	}
	return file
}
