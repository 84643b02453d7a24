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
		if n := len(joined) - 1; n >= 0 && joined[n].Path == s.Path && joined[n].commit == s.commit &&
			joined[n].Status == model.Deleted && s.Status == model.Added && typesDiffer(joined[n].OldMode, s.NewMode) {
			joined[n], _ = follow(joined[n], s)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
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
			above, seen := previous[path]
			if path == "" {
				continue
			}
			if previous[path] = s; !seen {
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
	return backwards > 0 || backwards == 0 && isLog
}

func leadsTo(first, second section) bool {
	return first.Path == source(second) && (first.newID == second.oldID || first.newID == "" || second.oldID == "")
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
				if s.follows = earlier.follows + 1; s.follows == maxChangesPerFile {
					return nil, fmt.Errorf("line %d: the series changes %q more than %d times; review its commits as a range instead",
						s.line, s.Path, maxChangesPerFile)
				}
				delete(byPath, earlier.Path)
				both, fits := follow(earlier, s)
				if !fits {
					return nil, errTwice(earlier, s)
				}
				if s = both; changesNothing(s) {
					continue
				}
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

// gone is the status of a file that a series added and then deleted.
const gone model.FileStatus = ""

func changesNothing(s section) bool {
	sameContent := len(s.Hunks) == 0 && (!s.Binary || s.oldID != "" && s.oldID == s.newID)
	return s.Status == gone || s.Status == model.Modified && sameContent && s.OldMode == s.NewMode
}

// follow returns the effect of one section and then another.
func follow(first, second section) (section, bool) {
	s := second
	s.line, s.Binary = min(first.line, second.line), first.Binary || second.Binary
	s.OldMode, s.NewMode = cmp.Or(first.OldMode, second.OldMode), cmp.Or(second.NewMode, first.NewMode)
	s.oldID, s.newID = cmp.Or(first.oldID, second.oldID), cmp.Or(second.newID, first.newID)
	s.OldBlob, s.NewBlob = first.OldBlob, second.NewBlob
	s.Path, s.OldPath, s.Status = netStatus(first, second, typesDiffer(s.OldMode, s.NewMode))
	if s.Status == model.Added {
		s.OldMode = ""
	}
	if s.Status == model.Deleted {
		s.NewMode = ""
	}

	fits := first.Exists(model.Right) == (second.Exists(model.Left) && second.Status != model.Copied)
	switch {
	case s.Binary || !fits:
		s.Hunks = nil
	case s.Status == model.TypeChanged && len(first.Hunks) == 1 && len(second.Hunks) == 1 &&
		first.Hunks[0].NewLines == 0 && second.Hunks[0].OldLines == 0 && first.Status == model.Deleted:
		s.Hunks = []model.Hunk{diff.Replacement(first.Hunks[0], second.Hunks[0])}
	default:
		s.Hunks, fits = compose(first.Hunks, second.Hunks)
	}
	return s, fits
}

func netStatus(first, second section, typeChanged bool) (path, oldPath string, status model.FileStatus) {
	origin, isNew := source(first), first.Status == model.Added || first.Status == model.Copied
	switch {
	case second.Status == model.Deleted && isNew:
		return second.Path, "", gone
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
