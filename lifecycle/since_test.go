package lifecycle_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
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

func describeFiles(change model.Change) string {
	var files []string
	for _, f := range change.Files {
		files = append(files, fmt.Sprint(f.Status, " ", f.Path, " ", describe(f.Hunks)))
	}
	return strings.Join(files, " ")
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
		if got := describeFiles(change); got != tc.want {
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

func TestAViewedMarkClearsOnlyWhenTheFilesOwnChangeDoes(t *testing.T) {
	base := tree{"a.go": payFile}
	head := swap(payFile, "Reverse", "Undo")
	withModes := func(s lifecycle.Snapshot, oldMode, newMode string) lifecycle.Snapshot {
		s.Change.Files[0].OldMode, s.Change.Files[0].NewMode = oldMode, newMode
		return s
	}
	plain := func() lifecycle.Snapshot { return withModes(snapshot(base, tree{"a.go": head}), "100644", "100644") }
	patch := func(s lifecycle.Snapshot) lifecycle.Snapshot {
		s.Content = nil
		return s
	}
	rebased := func(head string) lifecycle.Snapshot {
		return withModes(snapshot(tree{"a.go": audit + payFile}, tree{"a.go": audit + head}), "100644", "100644")
	}
	deleted := snapshot(base, nil)
	for name, tc := range map[string]struct {
		then, now lifecycle.Snapshot
		want      bool
	}{
		"the author makes it executable":  {plain(), withModes(plain(), "100644", "100755"), false},
		"the author takes that back":      {withModes(plain(), "100644", "100755"), plain(), false},
		"the base makes it executable":    {plain(), withModes(plain(), "100755", "100755"), true},
		"a patch is rebased":              {patch(plain()), patch(rebased(head)), true},
		"a patch is rebased and edited":   {patch(plain()), patch(rebased(head + "more\n")), false},
		"only the earlier one is a patch": {patch(plain()), rebased(head), true},
		"only the later one is a patch":   {plain(), patch(rebased(head)), true},
		"it is renamed and edited":        {snapshot(base, tree{"a.go": head}), snapshot(base, tree{"b.go": head + "more\n"}, "a.go", "b.go"), false},
		"it is deleted":                   {snapshot(base, tree{"a.go": head}), deleted, false},
		"it stays deleted":                {deleted, snapshot(tree{"a.go": audit}, nil), true},
		"it comes back, edited":           {deleted, snapshot(base, tree{"a.go": head}), false},
	} {
		if _, got := tracker(tc.now, tc.then).Unchanged(tc.then.Key, "a.go"); got != tc.want {
			t.Errorf("%s: Unchanged = %v, want %v", name, got, tc.want)
		}
	}
}

func TestSinceShowsFilesThatAreRenamedDeletedOrRestored(t *testing.T) {
	const text = "one\ntwo\nthree\nfour\n"
	base := tree{"a": text}
	edited := text + "five\n"
	for name, tc := range map[string]struct {
		then, now lifecycle.Snapshot
		want      string
	}{
		"renamed":                    {snapshot(base, tree{"a": edited}), snapshot(base, tree{"b": edited}, "a", "b"), "renamed b []"},
		"renamed back, still edited": {snapshot(base, tree{"b": edited}, "a", "b"), snapshot(base, tree{"a": edited}), "renamed a []"},
		"renamed back as it was":     {snapshot(base, tree{"b": edited}, "a", "b"), snapshot(base, base), "renamed a [-five]"},
		"deleted after an edit":      {snapshot(tree{"a": "one\n"}, tree{"a": "1\n"}), snapshot(tree{"a": "one\n"}, nil), "deleted a [-1]"},
		"restored":                   {snapshot(tree{"a": "one\n"}, nil), snapshot(tree{"a": "one\n"}, tree{"a": "one\n"}), "added a [+one]"},
		"a new file renamed and edited": {
			snapshot(nil, tree{"a": text}), snapshot(nil, tree{"b": swap(text, "four", "4"), "c": "one\n"}), "renamed b [-four +4] added c [+one]"},
		"a new file dropped for a mostly different one": {
			snapshot(nil, tree{"a": edited}), snapshot(nil, tree{"b": "one\ntwo\n"}), "deleted a [-one -two -three -four -five] added b [+one +two]"},
		"a new file of one line renamed": {snapshot(nil, tree{"a": "one\n"}), snapshot(nil, tree{"b": "one\n"}), "renamed b []"},
		"moved, which the change shows as a deletion": {
			snapshot(base, tree{"a": edited}), snapshot(base, tree{"b": edited}), "deleted a [-one -two -three -four] renamed b []"},
		"the base takes a new file over": {snapshot(nil, base), snapshot(base, base), ""},
		"taken back on a newer base":     {snapshot(base, tree{"a": edited}), snapshot(tree{"a": "zero\n" + text}, tree{"a": "zero\n" + text}), "modified a [-five]"},
		"both insert, far apart and many times": {
			snapshot(base, tree{"a": swap(text, "one\n", "one\nA\nB\n", "four\n", "4\n")}),
			snapshot(tree{"a": swap(text, "two\n", "two\nC\n") + "D\n"}, tree{"a": "one\nA\nB\ntwo\nC\nthree\n4\nD\n"}), ""},
		"the base inserts just before the author's edit": {
			snapshot(base, tree{"a": swap(text, "two", "2")}),
			snapshot(tree{"a": swap(text, "two", "new\ntwo")}, tree{"a": swap(text, "two", "new\n2")}), ""},
	} {
		change, _ := tracker(tc.now, tc.then).Since(tc.then.Key)
		if got := describeFiles(change); got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

func TestChangesShowsWhatItCanOfOtherFindings(t *testing.T) {
	base := tree{"pay.go": payFile}
	added, cut := snapshot(nil, base), snapshot(base, tree{"pay.go": swap(payFile, closing, "")})
	edited := snapshot(nil, tree{"pay.go": swap(payFile, "client.Do(req)", "send(req)")})
	last := snapshot(nil, tree{"pay.go": ship + audit + charge})
	const edit = "[-resp, err := client.Do(req) +resp, err := send(req)]"
	for name, tc := range map[string]struct {
		f    model.Finding
		now  *lifecycle.Tracker
		want string
	}{
		"the whole file":        {remark(t, added, "pay.go", model.Right, 0, 0), tracker(edited, added), edit},
		"only its stored lines": {remark(t, added, "pay.go", model.Right, 0, 8), tracker(edited), edit},
		"only its stored lines, deleted": {
			remark(t, added, "pay.go", model.Right, 0, 8), tracker(snapshot(nil, tree{"pay.go": header})), "[-defer resp.Body.Close()]"},
		"a deletion that was undone": {
			remark(t, cut, "pay.go", model.Left, 0, 8), tracker(snapshot(base, base), cut), "[+defer resp.Body.Close()]"},
		"its function moved up the file": {
			remark(t, last, "pay.go", model.Right, 0, lineOf(t, ship+audit+charge, "defer")), tracker(snapshot(nil, tree{"pay.go": charge + ship + audit}), last), "[]"},
		"its function moved down the file": {
			remark(t, added, "pay.go", model.Right, 0, 8), tracker(snapshot(nil, tree{"pay.go": header + refund + audit + ship + charge}), added), "[]"},
	} {
		if got := fmt.Sprint(describe(tc.now.Changes(tc.now.Follow(tc.f)))); got != tc.want {
			t.Errorf("%s: got %s, want %s", name, got, tc.want)
		}
	}
}
