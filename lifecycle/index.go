package lifecycle

import (
	"cmp"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// A snapshotIndex is a snapshot with what has been read of it so far.
type snapshotIndex struct {
	Snapshot
	files  map[string]model.File // by Path
	byBase map[string]model.File // by the name in the base
	docs   map[docKey]*document
	// shown lists, for each line in a hunk, the files that show it.
	shown map[model.Side]map[digest][]int32
	// shapes holds the added lines of some files, by path and shape.
	shapes map[string]map[digest][]string
	// opaque is what Tracker.opaqueFiles found, or nil.
	opaque []model.File
}

type docKey struct {
	path string
	side model.Side
}

func newSnapshotIndex(s Snapshot) *snapshotIndex {
	index := &snapshotIndex{
		Snapshot: s,
		files:    make(map[string]model.File, len(s.Change.Files)),
		byBase:   make(map[string]model.File, len(s.Change.Files)),
		docs:     map[docKey]*document{},
		shown:    map[model.Side]map[digest][]int32{},
		shapes:   map[string]map[digest][]string{},
	}
	for _, f := range s.Change.Files {
		index.files[f.Path] = f
		if name, ok := baseName(f); ok {
			index.byBase[name] = f
		}
	}
	return index
}

// baseName is the file that a change began from. A copy leaves that one alone.
func baseName(f model.File) (string, bool) {
	return cmp.Or(f.OldPath, f.Path), f.Status != model.Added && f.Status != model.Copied
}

// doc reads one side of a file, in the change or not. It is never nil, and has
// no lines when none are known.
func (s *snapshotIndex) doc(path string, side model.Side) *document {
	key := docKey{path, side}
	if s.docs[key] == nil {
		file, changed := s.files[path]
		if !changed {
			file = model.File{Path: path, Status: model.Modified}
		}
		s.docs[key] = s.read(file, side)
	}
	return s.docs[key]
}

// filesShowing returns the indexes of the files whose hunks show a line. Code that a
// push moved or wrote is in a hunk, unless it went back to where the base has it.
func (s *snapshotIndex) filesShowing(side model.Side, sum digest) []int32 {
	if s.shown[side] == nil {
		shown := map[digest][]int32{}
		for i, f := range s.Change.Files {
			for _, h := range f.Hunks {
				indexHunk(shown, int32(i), h, side)
			}
		}
		s.shown[side] = shown
	}
	return s.shown[side][sum]
}

func indexHunk(shown map[digest][]int32, file int32, h model.Hunk, side model.Side) {
	for _, l := range h.Lines {
		if l.Number(side) == 0 {
			continue
		}
		sum := emptyDigest.addText(l.Text)
		if files := shown[sum]; len(files) == 0 || files[len(files)-1] != file {
			shown[sum] = append(files, file)
		}
	}
}

// maxFilesPerLine is how many files may show a line before it is too common to
// search by.
const maxFilesPerLine = 32

// A fileHit is a file whose hunks show some of the lines that are looked for.
type fileHit struct {
	path  string
	lines int
}

// rankFiles orders the files that pass a test by how many of the lines they show.
func (s *snapshotIndex) rankFiles(side model.Side, sums []digest, wanted func(model.File) bool) []fileHit {
	counts := map[int32]int{}
	for _, sum := range slices.Compact(slices.Sorted(slices.Values(sums))) {
		if files := s.filesShowing(side, sum); len(files) <= maxFilesPerLine {
			for _, file := range files {
				counts[file]++
			}
		}
	}
	var hits []fileHit
	for i, count := range counts {
		if file := s.Change.Files[i]; wanted(file) {
			hits = append(hits, fileHit{file.Path, count})
		}
	}
	slices.SortFunc(hits, func(a, b fileHit) int { return cmp.Or(b.lines-a.lines, cmp.Compare(a.path, b.path)) })
	return hits
}
