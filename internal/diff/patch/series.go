package patch

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

// maxChangesPerFile bounds how often a series may change one file, since each
// change costs as much as all those before it.
const maxChangesPerFile = 1000

// combine gives each path one entry, in the order in which the patch first
// names it. The commits of a series may come in either order.
func combine(sections []section, isLog bool) ([]model.File, error) {
	sections = joinTypeChanges(sections)
	commits := splitCommits(sections)
	if newestFirst(sections, isLog) {
		slices.Reverse(commits)
	}
	net, err := replay(commits)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(net, func(a, b section) int { return a.line - b.line })
	files := make([]model.File, len(net))
	for i, s := range net {
		files[i] = s.File
		files[i].Additions, files[i].Deletions = diff.Count(s.Hunks)
	}
	return files, nil
}

// joinTypeChanges joins the deletion and the addition that git prints for a
// file that became a link, or the other way round.
func joinTypeChanges(sections []section) []section {
	joined := sections[:0]
	for _, s := range sections {
		if last := len(joined) - 1; last >= 0 && isTypeChange(joined[last], s) {
			joined[last], _ = composeSections(joined[last], s)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

func isTypeChange(first, second section) bool {
	sameFile := first.Path == second.Path && first.commit == second.commit
	replaced := first.Status == model.Deleted && second.Status == model.Added
	return sameFile && replaced && typesDiffer(first.OldMode, second.NewMode)
}

func typesDiffer(oldMode, newMode string) bool {
	const typeDigits = len("120")
	return len(oldMode) > typeDigits && len(newMode) > typeDigits && oldMode[:typeDigits] != newMode[:typeDigits]
}

// splitCommits groups the sections that apply at the same time.
func splitCommits(sections []section) [][]section {
	var commits [][]section
	lastSeen := map[string]int{}
	for i, s := range sections {
		if i == 0 || s.commit != sections[i-1].commit || lastSeen[s.Path] == len(commits) {
			commits = append(commits, nil)
		}
		lastSeen[s.Path] = len(commits)
		commits[len(commits)-1] = append(commits[len(commits)-1], s)
	}
	return commits
}

// newestFirst tells the order from the way blob ids lead from one section to
// another, and where they say nothing, from the program that wrote the patch.
func newestFirst(sections []section, isLog bool) bool {
	backwards := 0
	previous := map[string]section{}
	for _, s := range sections {
		for _, path := range []string{s.Path, s.OldPath} {
			if path == "" {
				continue
			}
			above, seen := previous[path]
			previous[path] = s
			if !seen {
				continue
			}
			if leadsTo(s, above) {
				backwards++
			}
			if leadsTo(above, s) {
				backwards--
			}
		}
	}
	return backwards > 0 || (backwards == 0 && isLog)
}

func leadsTo(first, second section) bool {
	idsAgree := first.newID == second.oldID || first.newID == "" || second.oldID == ""
	return first.Path == source(second) && idsAgree
}

// source is the path whose history a section continues.
func source(s section) string {
	if s.Status == model.Renamed {
		return s.OldPath
	}
	return s.Path
}

// replay applies commits in order and returns their net effect on each file.
func replay(commits [][]section) ([]section, error) {
	byPath := map[string]section{}
	for _, commit := range commits {
		// All are taken out before any is put back, as two files may swap names.
		var results []section
		for _, s := range commit {
			if earlier, found := byPath[source(s)]; found {
				s.combined = earlier.combined + 1
				if s.combined == maxChangesPerFile {
					return nil, fmt.Errorf("line %d: the series changes %q more than %d times; review its commits as a range instead",
						s.line, s.Path, maxChangesPerFile)
				}
				delete(byPath, earlier.Path)
				both, fits := composeSections(earlier, s)
				if !fits {
					return nil, errTwice(earlier, s)
				}
				if changesNothing(both) {
					continue
				}
				s = both
			}
			results = append(results, s)
		}
		for _, s := range results {
			if other, taken := byPath[s.Path]; taken {
				return nil, errTwice(other, s)
			}
			byPath[s.Path] = s
		}
	}
	return slices.Collect(maps.Values(byPath)), nil
}

func errTwice(a, b section) error {
	return fmt.Errorf("line %d: %q is also changed at line %d, and one change does not follow from the other; "+
		"review the commits as a range instead", max(a.line, b.line), b.Path, min(a.line, b.line))
}

// addedThenDeleted is the status of a file that a series added and then deleted.
const addedThenDeleted model.FileStatus = ""

func changesNothing(s section) bool {
	if s.Status == addedThenDeleted {
		return true
	}
	sameBlob := s.oldID != "" && s.oldID == s.newID
	sameContent := len(s.Hunks) == 0 && (!s.Binary || sameBlob)
	return s.Status == model.Modified && sameContent && s.OldMode == s.NewMode
}

// composeSections returns the effect of one section and then another, and false
// if the second cannot follow the first.
func composeSections(first, second section) (section, bool) {
	s := second
	s.line = min(first.line, second.line)
	s.Binary = first.Binary || second.Binary
	s.OldMode = cmp.Or(first.OldMode, second.OldMode)
	s.NewMode = cmp.Or(second.NewMode, first.NewMode)
	s.oldID = cmp.Or(first.oldID, second.oldID)
	s.newID = cmp.Or(second.newID, first.newID)
	s.OldBlob = first.OldBlob
	s.Path, s.OldPath, s.Status = netStatus(first, second, typesDiffer(s.OldMode, s.NewMode))
	if s.Status == model.Added {
		s.OldMode = ""
	}
	if s.Status == model.Deleted {
		s.NewMode = ""
	}

	secondNeedsFile := second.Exists(model.Left) && second.Status != model.Copied
	fits := first.Exists(model.Right) == secondNeedsFile
	switch {
	case s.Binary || !fits:
		s.Hunks = nil
	case s.Status == model.TypeChanged && first.Status == model.Deleted && replacesAllLines(first.Hunks, second.Hunks):
		s.Hunks = []model.Hunk{diff.Replacement(first.Hunks[0], second.Hunks[0])}
	default:
		s.Hunks, fits = compose(first.Hunks, second.Hunks)
	}
	return s, fits
}

// replacesAllLines reports whether one hunk only deletes and the next only adds.
func replacesAllLines(first, second []model.Hunk) bool {
	onlyDeletes := len(first) == 1 && first[0].NewLines == 0
	onlyAdds := len(second) == 1 && second[0].OldLines == 0
	return onlyDeletes && onlyAdds
}

func netStatus(first, second section, typeChanged bool) (path, oldPath string, status model.FileStatus) {
	origin := source(first)
	isNew := first.Status == model.Added || first.Status == model.Copied
	switch {
	case second.Status == model.Deleted && isNew:
		return second.Path, "", addedThenDeleted
	case second.Status == model.Deleted:
		return origin, "", model.Deleted
	case isNew:
		return second.Path, first.OldPath, first.Status
	case origin != second.Path:
		return second.Path, origin, model.Renamed
	case typeChanged:
		return second.Path, "", model.TypeChanged
	}
	return second.Path, "", model.Modified
}
