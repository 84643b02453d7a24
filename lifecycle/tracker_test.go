package lifecycle_test

import (
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A push starts from payFile, added by the change, with a finding on one line.
type push struct {
	on   []string // the line, as lineOf takes it; the deferred Close if empty
	head tree
	// path and at say where the finding should be, and are empty for nowhere.
	path   string
	at     []string
	status model.Status
	// fromExcerpt is the status when only the anchor's stored lines are left,
	// if that differs. They cannot show every change to a function.
	fromExcerpt model.Status
}

func pushes() map[string]push {
	onReturn, atClose := []string{"func Refund", "return err"}, []string{"Body.Close"}
	return map[string]push{
		"lines are inserted above": {
			head: tree{"pay.go": header + audit + charge + refund}, path: "pay.go", at: atClose, status: model.Persists},
		"another function is edited": {
			head: tree{"pay.go": swap(payFile, "Reverse", "Undo")}, path: "pay.go", at: atClose, status: model.Persists},
		"the file is re-indented and gets other line ends": {
			head: tree{"pay.go": strings.NewReplacer("\t", "    ", "\n", "\r\n").Replace(payFile)}, path: "pay.go", at: atClose, status: model.Persists},
		"the file is renamed": {
			head: tree{"pkg/b.go": payFile}, path: "pkg/b.go", at: atClose, status: model.Persists},
		"the file is renamed and edited": {
			head: tree{"pkg/b.go": swap(payFile, "package pay", "// Moved.\npackage pkg")}, path: "pkg/b.go", at: atClose, status: model.Persists},
		"its function moves down the file": {
			head: tree{"pay.go": header + refund + audit + charge}, path: "pay.go", at: atClose, status: model.Persists},
		"its function moves to another file": {
			head: tree{"pay.go": header + refund, "charge.go": "package pay\n" + charge}, path: "charge.go", at: atClose, status: model.Persists},
		"its function changes places with a like one": {
			on: onReturn, head: tree{"pay.go": header + refund + charge}, path: "pay.go", at: onReturn, status: model.Persists},
		"a like function is put before its own": {
			on: onReturn, head: tree{"pay.go": header + charge + audit + refund}, path: "pay.go", at: onReturn, status: model.Persists},
		"its function is edited elsewhere": {
			head: tree{"pay.go": swap(payFile, "recordCharge", "saveCharge")}, path: "pay.go", at: atClose, status: model.Unverified},
		"its line moves within the function": {
			head: tree{"pay.go": swap(payFile, closing, "", "\treturn recordCharge", closing+"\treturn recordCharge")}, path: "pay.go", at: atClose, status: model.Unverified},
		"its line is edited": {
			head: tree{"pay.go": swap(payFile, closing, "\tdefer closeQuietly(resp.Body)\n")}, path: "pay.go", at: []string{"closeQuietly"}, status: model.Unverified},
		"its line is replaced by something unlike": {
			head: tree{"pay.go": swap(payFile, closing, "\tcleanUp()\n")}, path: "pay.go", at: []string{"cleanUp"}, status: model.Unverified},
		"its line is edited and moved a little": {
			head: tree{"pay.go": swap(payFile, closing, "", "\treturn recordCharge", "\tdefer drain(resp.Body).Close()\n\treturn recordCharge")},
			path: "pay.go", at: []string{"drain"}, status: model.Unverified},
		"its line is edited as its function moves to another file": {
			head: tree{"pay.go": header + refund, "charge.go": "package pay\n" + swap(charge, closing, "\tdefer closeQuietly(resp.Body)\n")},
			path: "charge.go", at: []string{"closeQuietly"}, status: model.Unverified},
		"its line is deleted": {
			head: tree{"pay.go": swap(payFile, closing, "")}, status: model.Obsolete},
		"its function is deleted": {
			head: tree{"pay.go": header + refund}, status: model.Obsolete, fromExcerpt: model.Unverified},
		"its file is dropped from the change": {
			head: tree{"notes.txt": "Later.\n"}, status: model.Obsolete, fromExcerpt: model.Unverified},
		"its function gives way to an unrelated one": {
			head: tree{"pay.go": header + "\nvar limits = map[string]int{\n\t\"gold\": 3,\n\t\"iron\": 1,\n}\n" + refund}, status: model.Unverified},
		"its function is deleted, and a like line remains": {
			on: onReturn, head: tree{"pay.go": header + charge}, status: model.Unverified},
		"its function is deleted, and a like line turns up in new code": {
			on: onReturn, head: tree{"pay.go": header + charge, "audit.go": header + audit}, status: model.Unverified},
		"its function is now in two files": {
			head: tree{"pay.go": header + refund, "a.go": "package a\n" + charge, "b.go": "package b\n" + charge}, status: model.Unverified},
	}
}

func TestAFindingFollowsItsCode(t *testing.T) {
	first := snapshot(nil, tree{"pay.go": payFile})
	for name, tc := range pushes() {
		if tc.on == nil {
			tc.on = []string{"Body.Close"}
		}
		f := remark(t, first, "pay.go", model.Right, 0, lineOf(t, payFile, tc.on...))
		check := func(t *testing.T, got model.Finding, status model.Status) {
			t.Helper()
			path, line := got.Anchor.Path, got.Anchor.Line
			if got.Placement == model.Outdated {
				path, line = "", 0
			}
			wantLine := 0
			if tc.path != "" {
				wantLine = lineOf(t, tc.head[tc.path], tc.at...)
			}
			if path != tc.path || line != wantLine || got.Status != status {
				t.Errorf("got %s:%d %s (%s), want %s:%d %s", path, line, got.Status, got.Evidence, tc.path, wantLine, status)
			}
		}
		t.Run(name, func(t *testing.T) {
			check(t, lifecycle.Classify(tracker(snapshot(nil, tc.head), first).Follow(f), 2), tc.status)
		})
		t.Run(name+", with the earlier snapshot gone", func(t *testing.T) {
			status := tc.status
			if tc.fromExcerpt != "" {
				status = tc.fromExcerpt
			}
			check(t, lifecycle.Classify(tracker(snapshot(nil, tc.head)).Follow(f), 2), status)
		})
	}
}

func TestIdenticalSurroundingsLeaveAFindingOutdated(t *testing.T) {
	block := strings.Repeat("pad()\n", 8) + "launchEverything(missiles, now)\n" + strings.Repeat("pad()\n", 8)
	first := snapshot(nil, tree{"a.txt": block})
	f := remark(t, first, "a.txt", model.Right, 0, 9)
	now := snapshot(nil, tree{"a.txt": block + block})
	for name, tracker := range map[string]*lifecycle.Tracker{"kept": tracker(now, first), "gone": tracker(now)} {
		if got := lifecycle.Classify(tracker.Follow(f), 2); got.Placement != model.Outdated || got.Status != model.Unverified {
			t.Errorf("earlier snapshot %s: got line %d, %s, %s; want it outdated and unverified", name, got.Anchor.Line, got.Placement, got.Status)
		}
	}
}

func TestWiderSurroundingsDecideAmongIdenticalBlocks(t *testing.T) {
	block := strings.Repeat("pad()\n", 8) + "launch()\n" + strings.Repeat("pad()\n", 8)
	text := "first\n" + block + "second\n" + block + "third\n"
	first := snapshot(nil, tree{"a.txt": text})
	f := remark(t, first, "a.txt", model.Right, 0, lineOf(t, text, "second", "launch"))
	got := tracker(snapshot(nil, tree{"a.txt": "new\nlines\n" + text}), first).Follow(f)
	if got.Placement == model.Outdated || got.Anchor.Line != f.Anchor.Line+2 {
		t.Errorf("got line %d, %s; want line %d", got.Anchor.Line, got.Placement, f.Anchor.Line+2)
	}
}

func TestAShortLineStaysInItsFunctionWhenTheSignatureChanges(t *testing.T) {
	const source = "def inc(a):\n    return a + 1\n\ndef dec(a):\n    return a - 1\n"
	first := snapshot(nil, tree{"m.py": source})
	for _, signature := range []string{"def inc(a, b):", "def successor(a):"} {
		got := tracker(snapshot(nil, tree{"m.py": "import os\n" + swap(source, "def inc(a):", signature)}), first).Follow(remark(t, first, "m.py", model.Right, 0, 2))
		if got.Placement == model.Outdated || got.Anchor.Line != 3 {
			t.Errorf("%s: got line %d, %s; want line 3", signature, got.Anchor.Line, got.Placement)
		}
	}
}

func TestIndentingPlainTextChangesNoStatus(t *testing.T) {
	const list = "milk\neggs\nflour\nsugar\nsalt\n"
	first := snapshot(nil, tree{"list.txt": list})
	now := snapshot(nil, tree{"list.txt": swap(list, "eggs", "  eggs", "flour", "  flour")})
	if got := lifecycle.Classify(tracker(now, first).Follow(remark(t, first, "list.txt", model.Right, 0, 3)), 2); got.Status != model.Persists {
		t.Errorf("got %s (%s), want persists", got.Status, got.Evidence)
	}
}

func TestARangeGrowsWithLinesInsertedInsideIt(t *testing.T) {
	first := snapshot(nil, tree{"pay.go": payFile})
	f := remark(t, first, "pay.go", model.Right, 6, 9)
	got := tracker(snapshot(nil, tree{"pay.go": swap(payFile, closing, "\ttrace(req)\n"+closing)}), first).Follow(f)
	if got.Anchor.StartLine != 6 || got.Anchor.Line != 10 || !got.Rewritten() {
		t.Errorf("got lines %d-%d, rewritten %v; want 6-10 and rewritten", got.Anchor.StartLine, got.Anchor.Line, got.Rewritten())
	}
}

func TestARebaseMovesFindingsOnBothSides(t *testing.T) {
	change := func(base string) lifecycle.Snapshot {
		return snapshot(tree{"pay.go": base}, tree{"pay.go": swap(base, closing, "\tcleanUp(resp)\n")})
	}
	first, rebased := change(payFile), change(header+audit+charge+refund)
	for _, side := range []model.Side{model.Left, model.Right} {
		got := lifecycle.Classify(tracker(rebased, first).Follow(remark(t, first, "pay.go", side, 0, 8)), 2)
		if got.Anchor.Line != 16 || got.Placement != model.Inline || got.Status != model.Persists {
			t.Errorf("%s: got line %d, %s, %s; want 16, inline, persists", side, got.Anchor.Line, got.Placement, got.Status)
		}
	}
}

func TestUndoingADeletionMakesItsFindingObsoleteUntilItIsRedone(t *testing.T) {
	base := tree{"pay.go": payFile}
	first := snapshot(base, tree{"pay.go": swap(payFile, closing, "")})
	f := remark(t, first, "pay.go", model.Left, 0, 8)
	for name, head := range map[string]tree{
		"the file stays in the change": {"pay.go": payFile + audit},
		"the file leaves the change":   {"pay.go": payFile, "audit.go": audit},
	} {
		undone := lifecycle.Classify(tracker(snapshot(base, head), first).Follow(f), 2)
		redone := lifecycle.Classify(tracker(snapshot(base, tree{"pay.go": header + swap(charge, closing, "")}), first).Follow(undone), 3)
		if undone.Status != model.Obsolete || redone.Status != model.Persists || redone.Placement != model.Inline {
			t.Errorf("%s: got %s, then %s %s; want obsolete, then persists inline", name, undone.Status, redone.Status, redone.Placement)
		}
	}
}

func TestCodeThatTheBaseTookOverIsNotObsolete(t *testing.T) {
	first := snapshot(tree{"pay.go": header}, tree{"pay.go": payFile})
	rebased := snapshot(tree{"pay.go": payFile}, tree{"pay.go": payFile, "audit.go": audit})
	got := lifecycle.Classify(tracker(rebased, first).Follow(remark(t, first, "pay.go", model.Right, 0, 8)), 2)
	if got.Status != model.Persists || got.Placement != model.OffDiff {
		t.Errorf("got %s, %s; want persists, off-diff", got.Status, got.Placement)
	}
}

func TestUnrelatedCodeLaterInADeletedLinesPlaceIsNotItsReplacement(t *testing.T) {
	first := snapshot(nil, tree{"pay.go": payFile})
	f := tracker(snapshot(nil, tree{"pay.go": swap(payFile, closing, "")}), first).Follow(remark(t, first, "pay.go", model.Right, 0, 8))
	got := lifecycle.Classify(tracker(snapshot(nil, tree{"pay.go": swap(payFile, closing, "\tmetrics.Count()\n")}), first).Follow(f), 3)
	if got.Placement != model.Outdated || got.Status != model.Obsolete {
		t.Errorf("got %s, %s; want outdated, obsolete", got.Placement, got.Status)
	}
}

func TestCodeThatMovesAsANameInItChangesIsNotObsolete(t *testing.T) {
	const undo = "def undo(order):\n    order.balance -= order.total\n    return order\n"
	renamed := strings.ReplaceAll(undo, "order", "purchase")
	first := snapshot(nil, tree{"a.py": undo, "old.py": "cart.balance -= cart.total\n"})
	for name, tc := range map[string]struct {
		head   tree
		status model.Status
	}{
		"to another file":                {tree{"refund.py": renamed}, model.Unverified},
		"deleted beside unlike code":     {tree{"refund.py": "stock.count -= stock.sold\n"}, model.Obsolete},
		"deleted beside an earlier twin": {tree{"old.py": "cart.balance -= cart.total\nprint(cart)\n"}, model.Obsolete},
	} {
		f := remark(t, first, "a.py", model.Right, 0, 2)
		cut := tracker(snapshot(nil, tree{"notes.txt": "later\n"}), first).Follow(f)
		for how, f := range map[string]model.Finding{"at once": f, "after a push without it": cut} {
			if got := lifecycle.Classify(tracker(snapshot(nil, tc.head), first).Follow(f), 2); got.Status != tc.status {
				t.Errorf("%s, %s: got %s, want %s", name, how, got.Status, tc.status)
			}
		}
	}
}

func TestARemarkOnAFileFollowsTheFile(t *testing.T) {
	first := snapshot(nil, tree{"pay.go": payFile})
	f := remark(t, first, "pay.go", model.Right, 0, 0)
	for name, tc := range map[string]struct {
		head   tree
		path   string
		status model.Status
	}{
		"renamed": {tree{"b.go": payFile}, "b.go", model.Persists},
		"edited":  {tree{"pay.go": payFile + audit}, "pay.go", model.Unverified},
		"dropped": {tree{"notes.txt": "later\n"}, "pay.go", model.Obsolete},
		"split":   {tree{"a.go": charge[:90], "b.go": refund[:90]}, "pay.go", model.Unverified},
	} {
		got := lifecycle.Classify(tracker(snapshot(nil, tc.head), first).Follow(f), 2)
		if got.Anchor.Path != tc.path || got.Status != tc.status {
			t.Errorf("%s: got %s %s, want %s %s", name, got.Anchor.Path, got.Status, tc.path, tc.status)
		}
	}
}

func TestLinesThatAreNotUTF8AreFoundAgainAfterStorage(t *testing.T) {
	latin1 := swap(payFile, closing, "\tlog(\"caf\xe9 \xff\xfe\")\n")
	f := remark(t, snapshot(nil, tree{"pay.go": latin1}), "pay.go", model.Right, 0, 8)
	got := lifecycle.Classify(tracker(snapshot(nil, tree{"pay.go": "// Pay.\n" + latin1})).Follow(f), 2)
	if got.Anchor.Line != 9 || got.Status != model.Persists || got.Rewritten() {
		t.Errorf("got line %d, %s, rewritten %v; want line 9, persists, not rewritten", got.Anchor.Line, got.Status, got.Rewritten())
	}
}

func TestWithOnlyHunksALineThatLeavesThemIsNotCalledDeleted(t *testing.T) {
	base := tree{"pay.go": payFile}
	first := snapshot(base, tree{"pay.go": swap(payFile, "client.Do", "client.Send", "Reverse", "Undo")})
	now := snapshot(base, tree{"pay.go": swap(payFile, "Reverse", "Undo")})
	first.Content, now.Content = nil, nil
	got := lifecycle.Classify(tracker(now, first).Follow(remark(t, first, "pay.go", model.Right, 0, 8)), 2)
	if got.Status != model.Unverified || got.Placement != model.Outdated {
		t.Errorf("got %s, %s; want unverified, outdated", got.Status, got.Placement)
	}
}

func TestCodeThatGoesBackToWhereTheBaseHasItIsNotDeleted(t *testing.T) {
	base := tree{"pay.go": payFile, "audit.go": header + audit}
	first := snapshot(base, tree{"pay.go": header + refund, "audit.go": header + audit + charge})
	f := remark(t, first, "audit.go", model.Right, 0, lineOf(t, header+audit+charge, "func Charge", "Body.Close"))
	for name, tc := range map[string]struct {
		pay      string
		readable bool
		want     model.Placement
	}{
		"its file is still in the change":      {payFile + "\n// The end.\n", true, model.OffDiff},
		"its file has left the change":         {payFile, true, model.OffDiff},
		"its file has left and cannot be read": {payFile, false, model.Outdated},
	} {
		t.Run(name, func(t *testing.T) {
			now := snapshot(base, tree{"pay.go": tc.pay, "audit.go": "// Audits.\n" + header + audit})
			if content := now.Content; !tc.readable {
				now.Change.Base = "rebased"
				now.Content = func(path string, side model.Side) ([]byte, bool) {
					if path == "pay.go" {
						return nil, false
					}
					return content(path, side)
				}
			}
			got := lifecycle.Classify(tracker(now, first).Follow(f), 2)
			back := got.Anchor.Path == "pay.go" && got.Anchor.Line == lineOf(t, payFile, "Body.Close")
			if got.Status.Closed() || got.Placement != tc.want || back != tc.readable {
				t.Errorf("it is %s and %s at %s", got.Status, got.Placement, got.Anchor.Where())
			}
		})
	}
}

// GitHub keeps a thread's lines and those above them, but none below.
func TestWhatFollowedADeletedLineDoesNotTakeItsPlace(t *testing.T) {
	const above, below = "openTheLedger(path)\nlockTheAccounts(all)\n", "sumUp(rows)\nreport(total)\n"
	f := remark(t, snapshot(nil, tree{"a.txt": above + "dropEverything()\n" + below}), "a.txt", model.Right, 0, 3)
	f.Anchor.After = nil
	if got := tracker(snapshot(nil, tree{"a.txt": above + below})).Follow(f); got.Placement != model.Outdated {
		t.Errorf("it is at %s", got.Anchor.Where())
	}
}

func TestALineThatIsRewrittenAsItsFunctionGoesBackIsNotDeleted(t *testing.T) {
	base, moved := tree{"pay.go": payFile}, swap(charge, closing, "\tcleanUp()\n")
	first := snapshot(base, tree{"pay.go": header + refund, "charge.go": header + moved})
	f := remark(t, first, "charge.go", model.Right, 0, lineOf(t, header+moved, "cleanUp"))
	got := lifecycle.Classify(tracker(snapshot(base, tree{"pay.go": payFile + "\n// The end.\n"}), first).Follow(f), 2)
	if got.Status != model.Unverified || got.Anchor.Path != "pay.go" || got.Anchor.Line != lineOf(t, payFile, "Body.Close") {
		t.Errorf("it is %s at %s", got.Status, got.Anchor.Where())
	}
}
