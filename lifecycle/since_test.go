package lifecycle_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

func describe(hunks []model.Hunk) (lines []string) {
	for _, h := range hunks {
		for _, l := range h.Lines {
			if l.Added() {
				lines = append(lines, "+"+strings.TrimSpace(l.Text))
			} else if l.Deleted() {
				lines = append(lines, "-"+strings.TrimSpace(l.Text))
			}
		}
	}
	return lines
}

func TestSinceShowsOnlyWhatTheAuthorChanged(t *testing.T) {
	const base = "one\ntwo\nthree\nfour\nfive\n"
	mine := swap(base, "three", "THREE")
	reviewed := snapshot(tree{"a": base, "b": base}, tree{"a": mine, "b": base, "new": "x\ny\n"})
	for name, tc := range map[string]struct {
		base, head tree
		want       string
		viewed     bool // whether a viewed mark on "a" holds
	}{
		"a further edit": {
			tree{"a": base}, tree{"a": swap(mine, "five", "FIVE"), "new": "x\ny\n"}, "modified a [-five +FIVE]", false},
		"a rebase alone": {
			tree{"a": "zero\n" + base, "b": "other\n"}, tree{"a": "zero\n" + mine, "b": "other\n", "new": "x\ny\n"}, "", true},
		"a rebase over an edit to the very next line": {
			tree{"a": swap(base, "four", "4")}, tree{"a": swap(mine, "four", "4"), "new": "x\ny\n"}, "", true},
		"a rebase and an edit": {
			tree{"a": "zero\n" + base}, tree{"a": "zero\n" + mine + "six\n", "new": "x\ny\n"}, "modified a [+six]", false},
		"a conflict that the author resolved": {
			tree{"a": swap(base, "three", "3")}, tree{"a": swap(base, "three", "THREE 3"), "new": "x\ny\n"}, "modified a [-THREE +THREE 3]", false},
		"a merge that drops what the base added": {
			tree{"a": base + "six\n"}, tree{"a": mine, "new": "x\ny\n"}, "modified a [-six]", false},
		"the edit is taken back": {
			tree{"a": base}, tree{"a": base, "new": "x\ny\n"}, "modified a [-THREE +three]", false},
		"the base takes the edit over": {
			tree{"a": mine}, tree{"a": mine, "new": "x\ny\n"}, "", false},
		"the new file is dropped and another is touched": {
			tree{"a": base, "b": base}, tree{"a": mine, "b": base + "six\n"}, "modified b [+six] deleted new [-x -y]", true},
		"the new file is renamed": {
			tree{"a": base}, tree{"a": mine, "newer": "x\ny\n"}, "renamed newer []", true},
		"only the indentation changes": {
			tree{"a": base}, tree{"a": swap(mine, "THREE", "  THREE"), "new": "x\ny\n"}, "modified a [-THREE +THREE]", false},
	} {
		now := tracker(snapshot(tc.base, tc.head), reviewed)
		change, _ := now.Since(reviewed.Key)
		var files []string
		for _, f := range change.Files {
			files = append(files, fmt.Sprint(f.Status, " ", f.Path, " ", describe(f.Hunks)))
		}
		if got := strings.Join(files, " "); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
		if _, viewed := now.Unchanged(reviewed.Key, "a"); viewed != tc.viewed {
			t.Errorf("%s: Unchanged = %v, want %v", name, viewed, tc.viewed)
		}
	}
}

func TestSinceIsEmptyWhenAuthorAndBaseBothAppended(t *testing.T) {
	reviewed := snapshot(tree{"a": "one\n"}, tree{"a": "one\nmine\n"})
	for _, head := range []string{"one\nmine\ntheirs\n", "one\ntheirs\nmine\n"} {
		change, ok := tracker(snapshot(tree{"a": "one\ntheirs\n"}, tree{"a": head}), reviewed).Since(reviewed.Key)
		if !ok || len(change.Files) > 0 {
			t.Errorf("head %q: got %+v, %v; want no files", head, change.Files, ok)
		}
	}
}

func TestAViewedMarkFollowsARename(t *testing.T) {
	base := tree{"a.go": payFile}
	viewed := snapshot(base, tree{"a.go": payFile + audit})
	path, unchanged := tracker(snapshot(base, tree{"b.go": payFile + audit}, "a.go", "b.go"), viewed).Unchanged(viewed.Key, "a.go")
	if path != "b.go" || !unchanged {
		t.Errorf("got %q, %v; want b.go, unchanged", path, unchanged)
	}
}

func TestChangesShowsAFindingsFunctionBeforeAndAfter(t *testing.T) {
	first := snapshot(nil, tree{"pay.go": payFile + audit})
	f := remark(t, first, "pay.go", model.Right, 0, 6)
	for name, tc := range map[string]struct {
		head tree
		want string
	}{
		"only another function changed": {tree{"pay.go": swap(payFile+audit, "publish", "emit")}, "[]"},
		"its far end changed": {
			tree{"pay.go": swap(payFile+audit, "recordCharge", "save", "publish", "emit")}, "[-return recordCharge(order, resp) +return save(order, resp)]"},
		"it moved and changed": {
			tree{"pay.go": header + refund + audit, "b.go": "package pay\n" + swap(charge, closing, "")}, "[-defer resp.Body.Close()]"},
		"its line is gone": {tree{"pay.go": swap(payFile+audit, "\treq := newChargeRequest(order)\n", "")}, "[-req := newChargeRequest(order)]"},
	} {
		now := tracker(snapshot(nil, tc.head), first)
		if got := fmt.Sprint(describe(now.Changes(now.Follow(f)))); got != tc.want {
			t.Errorf("%s: got %s, want %s", name, got, tc.want)
		}
	}
}
