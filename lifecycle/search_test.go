package lifecycle_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// here ends the first and last lines that a finding is on.
const here = " <<"

// unmark takes the marks out of a tree, and returns the place that they gave.
func unmark(marked tree) (tree, model.Anchor) {
	plain := tree{}
	var at model.Anchor
	for path, content := range marked {
		plain[path] = strings.ReplaceAll(content, here, "")
		if first := strings.Index(content, here); first >= 0 {
			at.Path = path
			at.StartLine = 1 + strings.Count(content[:first], "\n")
			at.Line = 1 + strings.Count(content[:strings.LastIndex(content, here)], "\n")
		}
	}
	return plain, at
}

// mark puts a finding on the lines that end in some texts.
func mark(content string, texts ...string) string {
	for _, text := range texts {
		content = swap(content, text+"\n", text+here+"\n")
	}
	return content
}

func numbered(format string, count int) string {
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, format, i)
	}
	return lines.String()
}

// A reanchoring is a push between two marked trees. With no mark in the second,
// the finding should have no place.
type reanchoring struct {
	before, after tree
	status        model.Status
}

func checkReanchorings(t *testing.T, keepEarlier bool, cases map[string]reanchoring) {
	t.Helper()
	for name, tc := range cases {
		before, from := unmark(tc.before)
		after, want := unmark(tc.after)
		first := snapshot(nil, before)
		var earlier []lifecycle.Snapshot
		if keepEarlier {
			earlier = append(earlier, first)
		}
		f := remark(t, first, from.Path, model.Right, from.StartLine, from.Line)
		f = lifecycle.Classify(tracker(snapshot(nil, after), earlier...).Follow(f), 2)
		if f.Placement == model.Outdated {
			f.Anchor = model.Anchor{}
		}
		if f.Anchor.Where() != want.Where() || f.Status != tc.status {
			t.Errorf("%s: got %s at %q, want %s at %q", name, f.Status, f.Anchor.Where(), tc.status, want.Where())
		}
	}
}

const ship = `
func Ship(order Order) error {
	address := lookUpAddress(order.Customer)
	parcel := packEverything(order.Items)
	label, err := printLabel(address, parcel)
	if err != nil {
		return err
	}
	notifyCustomer(order.Customer, label)
	return handOver(courier, parcel)
}
`

func TestRewrittenLinesGiveTheirPlaceToWhatReplacedThem(t *testing.T) {
	const (
		address = "\taddress := lookUpAddress(order.Customer)\n"
		parcel  = "\tparcel := packEverything(order.Items)\n"
		label   = "\tlabel, err := printLabel(address, parcel)\n"
	)
	onParcel := tree{"a.go": mark(ship, "(order.Items)")}
	edited := func(pairs ...string) tree { return tree{"a.go": swap(ship, pairs...)} }
	long := "func Long() {\n" + numbered("\tfirstStep(%d)\n", 30) + "}\n"
	twins := "func Size() {\n\tbegin()\n\tlimit(width, 1)\n\tlimit(width, 2) <<\n\tend()\n}\n"
	checkReanchorings(t, true, map[string]reanchoring{
		"three lines for three": {onParcel, edited(address+parcel+label, "\tone()\n\ttwo() <<\n\tthree()\n"), model.Unverified},
		"two lines for one":     {onParcel, edited(parcel, "\tone() <<\n\ttwo() <<\n"), model.Unverified},
		"a blank line for one":  {onParcel, edited(parcel, "\n"), model.Obsolete},
		"a long block for one":  {onParcel, edited(parcel, numbered("\tstep(%d)\n", 12)), model.Unverified},
		"a look-alike inside a long block": {
			onParcel, edited(parcel, numbered("\tstep(%d)\n", 12)+"\tbox := packEverything(cart) <<\n"), model.Unverified},
		"a large edit takes the line": {
			onParcel, edited(address+parcel+label+"\tif err != nil {\n", "\tfor range tries {\n"), model.Unverified},
		"a new function begins in its place": {
			onParcel, edited(parcel, "\tone()\n}\n\nfunc Two() {\n"), model.Unverified},
		"a range is edited at both ends": {
			tree{"a.go": mark(ship, "lookUpAddress(order.Customer)", "(address, parcel)")},
			edited("(order.Customer)", "(order.Buyer) <<", "(address, parcel)", "(address, parcel, size) <<"), model.Unverified},
		"a range loses its last line": {
			tree{"a.go": mark(ship, "lookUpAddress(order.Customer)", "(address, parcel)")},
			edited("(order.Customer)", "(order.Customer) <<", "(order.Items)", "(order.Items) <<", label, ""), model.Unverified},
		"every line of a long range is edited": {
			tree{"a.go": mark(long, "(0)", "(29)")},
			tree{"a.go": mark(strings.ReplaceAll(long, "Step(", "Step(ctx, "), " 0)", " 29)")}, model.Unverified},
		"two like lines are edited alike": {
			tree{"a.go": twins}, tree{"a.go": "// Sizes.\n" + swap(twins, "1)", "a)", "2)", "b)")}, model.Unverified},
		"its line goes, and a like one beside it is edited": {
			tree{"a.go": twins}, tree{"a.go": swap(twins, "\tlimit(width, 2) <<\n", "", "\tlimit(width, 1)\n", "", "\tend()\n", "\tend()\n\tlimit(width, 1, x)\n")}, model.Obsolete},
		"a short line moves away alone, and other code takes its place": {
			tree{"a.go": swap(ship, parcel, "\tflush() <<\n") + refund},
			tree{"a.go": swap(ship, parcel, "\tsync(disk) <<\n") + swap(refund, "\treturn ledger", "\tflush()\n\treturn ledger")}, model.Unverified},
	})
}

func TestBoilerplateIsFollowedOnlyWithItsFunction(t *testing.T) {
	onReturn := mark(ship, "return err")
	before := tree{"a.go": onReturn + refund}
	checkReanchorings(t, true, map[string]reanchoring{
		"the function is renamed, edited and moved": {
			before, tree{"a.go": refund + audit, "b.go": swap(onReturn, "Ship(order Order) error", "dispatch(o *Sale) (e fault)", "courier", "van")}, model.Unverified},
		"its half is split off": {
			before, tree{"a.go": refund + swap(onReturn, "\tlabel, err", "\treturn send()\n}\n\nfunc send() fault {\n\tlabel, err")}, model.Unverified},
		"a small part of a long function is split off": {
			tree{"a.go": swap(onReturn, "\tlabel, err", numbered("\tweighTheParcel(%d)\n", 20)+"\tlabel, err")},
			tree{"a.go": swap(onReturn, "\tlabel, err", numbered("\tweighTheParcel(%d)\n", 20)+"\treturn send()\n}\n\nfunc send() fault {\n\tlabel, err")}, model.Unverified},
		"the signature and every other line change": {
			tree{"a.go": "func Total(cart Cart) int {\n\tone()\n\treturn n <<\n}\n"},
			tree{"a.go": "func Total(cart Cart, tax int) int {\n\ttwo()\n\treturn n <<\n}\n"}, model.Unverified},
		"a short function is renamed and edited": {
			tree{"a.py": "def total():\n    load(everything)\n    x()\n    return n <<\n"},
			tree{"a.py": "def amount():\n    load(everything)\n    y()\n    return n <<\n"}, model.Unverified},
		"an unrelated function takes its place": {
			tree{"a.go": mark(refund, "return err")}, tree{"a.go": audit}, model.Unverified},
		"an unrelated function shares one line with it": {
			before, tree{"a.go": refund + swap(audit, "publish(events)", "handOver(courier, parcel)")}, model.Unverified},
		"a like-named function that was there all along remains": {
			tree{"a.py": "def load_user(id):\n    return x <<\n", "b.py": "def load_user(id, y):\n    pass\n"},
			tree{"b.py": "def load_user(id, y):\n    pass\n\ndef other():\n    return x\n"}, model.Unverified},
	})
}

func TestLinesThatMoveAreFollowedWhenTheyAreDistinctive(t *testing.T) {
	const notify = "\tnotifyCustomer(order.Customer, label)\n"
	const filler = "alpha\nbeta\ngamma\n"
	checkReanchorings(t, true, map[string]reanchoring{
		"a long line moves alone to another file": {
			tree{"a.go": mark(ship, "Customer, label)")},
			tree{"a.go": swap(ship, notify, ""), "b.go": swap(audit, "\treturn publish", mark(notify, ")")+"\treturn publish")}, model.Unverified},
		"a range that begins with a bracket moves": {
			tree{"a.go": mark(ship, "\t}", "Customer, label)") + refund},
			tree{"a.go": refund, "b.go": audit + mark(ship, "\t}", "Customer, label)")}, model.Persists},
		"three short lines move together": {
			tree{"a.txt": filler + "a1 <<\nb2\nc3 <<\n"}, tree{"a.txt": filler, "b.txt": "x\na1 <<\nb2\nc3 <<\ny\n"}, model.Persists},
		"a short line moves with two short neighbours": {
			tree{"a.txt": filler + "a1\nb2 <<\nc3\n"}, tree{"a.txt": filler, "b.txt": "x\na1\nb2 <<\nc3\ny\n"}, model.Persists},
		"a short line moves with all of its neighbours, though they repeat": {
			tree{"a.txt": "x\nx\n\n\n\nb2 <<\n"}, tree{"a.txt": "later\n", "b.txt": "x\nx\n\n\n\nb2 <<\n" + filler, "c.txt": "x\nb2\n"}, model.Persists},
		"a line is restructured as it moves": {
			tree{"a.py": "order.balance -= order.total <<\nend()\n"}, tree{"a.py": "end()\n", "b.py": "order(balance, sale[total])\n"}, model.Obsolete},
		"two short lines could be anyone's": {
			tree{"a.txt": filler + "a1 <<\nb2 <<\n"}, tree{"a.txt": filler, "b.txt": "x\na1\nb2\ny\n"}, model.Unverified},
		"a long line turns up twice": {
			tree{"a.go": mark(ship, "Customer, label)")},
			tree{"a.go": swap(ship, notify, ""), "b.go": swap(audit, "\treturn publish", notify+notify+"\treturn publish")}, model.Unverified},
		"a name in it changes as its function goes to two files": {
			tree{"a.go": mark(ship, "Customer, label)") + refund},
			tree{"a.go": refund, "b.go": swap(ship, "Customer, label)", "Customer, tag)"), "c.go": swap(ship, "Customer, label)", "Customer, slip)")}, model.Unverified},
	})
}

func TestAmongIdenticalLinesTheSurroundingsDecide(t *testing.T) {
	const (
		open  = "\topenTheLedger(path)\n\tcheck() <<\n\tsumTheRows()\n"
		other = "\tlockAccounts()\n\tcheck()\n\tprintReport()\n"
	)
	pad := strings.Repeat("pad()\n", 8)
	block, marked := pad+"launch()\n"+pad, pad+"launch() <<\n"+pad
	checkReanchorings(t, true, map[string]reanchoring{
		"two blocks of a function change places": {
			tree{"a.go": "func F() {\n" + open + other + "}\n"}, tree{"a.go": "func F() {\n" + other + open + "}\n"}, model.Unverified},
		"its block moves past its twin and much else": {
			tree{"a.go": "func F() {\n" + open + other + numbered("\tstep(%d)\n", 9) + "}\n"},
			tree{"a.go": "func F() {\n" + other + numbered("\tstep(%d)\n", 9) + open + "}\n"}, model.Unverified},
		"two entries that differ only in their first line change places": {
			tree{"a.txt": "first\nretry() <<\n" + pad + "second\nretry()\n" + pad},
			tree{"a.txt": "second\nretry()\n" + pad + "first\nretry() <<\n" + pad}, model.Persists},
		"a copy of its block is put before it": {
			tree{"a.txt": "first\n" + marked + "last\n"}, tree{"a.txt": "new\n" + block + "first\n" + marked + "last\n"}, model.Persists},
		"a copy of its block is put after it, at the top of the file": {
			tree{"a.txt": marked + "last\n"}, tree{"a.txt": marked + "last\n" + block + "new\n"}, model.Persists},
		"its block goes to another file, and a copy stays": {
			tree{"a.txt": "first\n" + marked + "second\n" + block + "third\n"},
			tree{"a.txt": "zero\n" + block + "third\n", "b.txt": "first\n" + marked + "second\n"}, model.Persists},
	})
}

func TestInCodeThatIsNotIndentedOnlyAFindingsOwnLinesCount(t *testing.T) {
	checkReanchorings(t, true, map[string]reanchoring{
		"lines are added above it as it is indented": {
			tree{"a.txt": "milk\neggs\nflour <<\nsugar\n"}, tree{"a.txt": "tea\nrice\nmilk\n  eggs\n  flour <<\nsugar\n"}, model.Persists},
		"a neighbour changes": {tree{"a.sh": "cd x\nrm y <<\nls\n"}, tree{"a.sh": "cd z\nrm y <<\nls\n"}, model.Persists},
		"all around a line of some length changes": {
			tree{"a.sh": "cd x\nrm -rf builds/old <<\nls\n"}, tree{"a.sh": "cd z\nrm -rf builds/old <<\npwd\n"}, model.Persists},
		"all around a very short line changes": {tree{"a.sh": "cd x\nfi <<\nls\n"}, tree{"a.sh": "cd z\nfi\npwd\n"}, model.Unverified},
	})
	checkReanchorings(t, false, map[string]reanchoring{
		"a file of one line grows": {tree{"a.sh": "rm y <<\n"}, tree{"a.sh": "cd z\nrm y <<\n"}, model.Persists},
		"the line is only in another file": {
			tree{"a.sh": "rm -rf the/whole/build/folder/now <<\n"}, tree{"a.sh": "ls\n", "b.sh": "rm -rf the/whole/build/folder/now\n"}, model.Unverified},
	})
}

func TestADeletedLineThatIsStillInItsFileIsNotObsolete(t *testing.T) {
	base := tree{"a.go": refund + numbered("// %d\n", 9)}
	first := snapshot(base, tree{"a.go": base["a.go"] + ship})
	f := remark(t, first, "a.go", model.Right, 0, lineOf(t, base["a.go"]+ship, "func Ship", "return err"))
	if got := lifecycle.Classify(tracker(snapshot(base, tree{"a.go": base["a.go"] + "// Later.\n"}), first).Follow(f), 2); got.Status != model.Unverified {
		t.Errorf("got %s (%s), want unverified", got.Status, got.Evidence)
	}
}

func TestAFindingFollowsARenameOnBothSides(t *testing.T) {
	base := tree{"a.go": payFile}
	head := swap(payFile, closing, "\tcleanUp(resp)\n")
	plain, renamed := snapshot(base, tree{"a.go": head}), snapshot(base, tree{"b.go": head}, "a.go", "b.go")
	reused := snapshot(base, tree{"c.go": head, "b.go": audit}, "a.go", "c.go")
	for name, tc := range map[string]struct {
		from     lifecycle.Snapshot
		path     string
		now      *lifecycle.Tracker
		wantPath string
	}{
		"it is renamed":                    {plain, "a.go", tracker(renamed, plain), "b.go"},
		"with the earlier snapshot gone":   {plain, "a.go", lifecycle.NewTracker(renamed, nil), "b.go"},
		"the rename is taken back":         {renamed, "b.go", tracker(plain, renamed), "a.go"},
		"a new file takes its former name": {renamed, "b.go", tracker(reused, renamed), "c.go"},
	} {
		for _, side := range []model.Side{model.Left, model.Right} {
			got := lifecycle.Classify(tc.now.Follow(remark(t, tc.from, tc.path, side, 0, 8)), 2)
			if got.Anchor.Where() != tc.wantPath+":8" || got.Status != model.Persists {
				t.Errorf("%s, %s: got %s at %s, want it to persist at %s:8", name, side, got.Status, got.Anchor.Where(), tc.wantPath)
			}
		}
	}
}

func TestOnTheLeftSideOnlyAnUndoneDeletionIsObsolete(t *testing.T) {
	base := tree{"pay.go": payFile}
	first := snapshot(base, tree{"pay.go": swap(payFile, closing, "")})
	undone := snapshot(base, tree{"pay.go": swap(payFile, "\treq := newChargeRequest(order)\n", "", "\t\treturn err\n", "")})
	dropped := swap(payFile, closing, "")
	for name, tc := range map[string]struct {
		line int
		now  lifecycle.Snapshot
		want string
	}{
		"other lines are deleted instead": {8, undone, "The deletion was undone."},
		"the line was never deleted":      {7, snapshot(base, tree{"pay.go": payFile + audit}), "Its code has not changed."},
		"the base dropped the line":       {8, snapshot(tree{"pay.go": dropped}, tree{"pay.go": dropped + audit}), "Its lines can no longer be placed"},
	} {
		got := lifecycle.Classify(tracker(tc.now, first).Follow(remark(t, first, "pay.go", model.Left, 0, tc.line)), 2)
		if !strings.HasPrefix(got.Evidence, tc.want) {
			t.Errorf("%s: got %s (%s), want %q", name, got.Status, got.Evidence, tc.want)
		}
	}
}

func TestMoveLeavesACurrentAnchorAlone(t *testing.T) {
	now := snapshot(nil, tree{"a.txt": strings.Repeat("same\n", 30)})
	f := remark(t, now, "a.txt", model.Right, 0, 15)
	if anchor, placement := tracker(now).Move(f.Anchor, f.Placement); anchor.Line != 15 || placement != model.Inline {
		t.Errorf("got line %d, %s; want line 15, inline", anchor.Line, placement)
	}
}

func TestARemarkOnAFileWithNoLinesNoticesItsChange(t *testing.T) {
	change := func(base, blob, mode string) lifecycle.Snapshot {
		file := model.File{Path: "logo.png", Status: model.Modified, Binary: true, OldBlob: "old", NewBlob: blob, OldMode: "100644", NewMode: mode}
		return lifecycle.Snapshot{Key: base + blob + mode, Change: model.Change{Base: base, Files: []model.File{file}}}
	}
	first := change("main", "new", "100644")
	for name, tc := range map[string]struct {
		now  lifecycle.Snapshot
		want model.Status
	}{
		"a rebase":        {change("later", "new", "100644"), model.Persists},
		"an unknown mode": {change("main", "new", ""), model.Persists},
		"other bytes":     {change("main", "newer", "100644"), model.Unverified},
		"another mode":    {change("main", "new", "100755"), model.Unverified},
	} {
		now := tracker(tc.now, first)
		if got := lifecycle.Classify(now.Follow(remark(t, first, "logo.png", model.Right, 0, 0)), 2); got.Status != tc.want {
			t.Errorf("%s: got %s, want %s", name, got.Status, tc.want)
		}
	}
}

func TestAnEditInPlaceIsWeighedAgainstACopyElsewhere(t *testing.T) {
	const notify = "\tnotifyCustomer(order.Customer, label)\n"
	marked := mark(ship, "Customer, label)")
	checkReanchorings(t, true, map[string]reanchoring{
		"a copy with no neighbours yields to the edit": {
			tree{"a.go": marked},
			tree{"a.go": swap(marked, "Customer, label)", "Customer, label, now)"), "b.go": "func Tell() {\n" + notify + "}\n"}, model.Unverified},
		"a copy among its neighbours beats a look-alike in its place": {
			tree{"a.go": marked},
			tree{"a.go": "\nfunc Ship(order Order) error {\n\tnotifyCustomer(order.Customer, nil)\n}\n", "b.go": swap(marked, "Ship", "send")}, model.Unverified},
		"an edit among its neighbours beats other code in its place": {
			tree{"a.go": marked},
			tree{"a.go": "\nfunc Ship(order Order) error {\n" + numbered("\tstep(%d)\n", 3) + "}\n", "b.go": swap(marked, "Customer, label)", "Customer, label, now)")}, model.Unverified},
	})
}

func TestWhatAnEditedLineIsComparedWith(t *testing.T) {
	limits := "func Size() {\n" + numbered("\tlimit(width, %d)\n", 6) + "}\n"
	const pair = "func Size() {\n\tlimit(width, wide) <<\n\tbegin()\n\tlimit(width, narrow)\n\tend()\n}\n"
	const spread = "func Size() {\n\tif x { <<\n\t\tlimit(width, wide) <<\n\t}\n\tbegin()\n\tend()\n}\n"
	checkReanchorings(t, true, map[string]reanchoring{
		"a run of like lines is edited line for line": {
			tree{"a.go": mark(limits, " 2)")},
			tree{"a.go": "// Sizes.\n" + mark(strings.ReplaceAll(limits, "width, ", "width, n"), "n2)")}, model.Unverified},
		"a run of like lines is edited and shortened": {
			tree{"a.go": mark(limits, " 2)")}, tree{"a.go": "func Size() {\n" + numbered("\tlimit(width, n%d)\n", 5) + "}\n"}, model.Unverified},
		"its line goes, and a like one below is edited": {
			tree{"a.go": pair}, tree{"a.go": swap(pair, "\tlimit(width, wide) <<\n", "", "narrow", "narrow, 1")}, model.Obsolete},
		"its line goes, and a like one moves into its place": {
			tree{"a.go": swap(pair, "\tbegin()\n", numbered("\tstep(%d)\n", 4))},
			tree{"a.go": "func Size() {\n" + numbered("\tstep(%d)\n", 2) + "\tlimit(width, narrow)\n\tstep(2)\n\tstep(3)\n\tend()\n}\n"}, model.Obsolete},
		"its line is replaced as the file is re-indented": {
			tree{"a.go": mark(ship, "(order.Items)")},
			tree{"a.go": strings.ReplaceAll(swap(ship, "parcel := packEverything(order.Items)", "wrap() <<"), "\t", "  ")}, model.Unverified},
		"a range is known by its longest line": {
			tree{"a.go": spread}, tree{"a.go": "func Size() {\n\tbegin()\n\tend()\n\tlimit(width, wide, x) <<\n}\n"}, model.Unverified},
		"a short file is rewritten whole": {tree{"a.sh": "cd x\nrm y <<\nls\n"}, tree{"a.sh": "make\ndate\npwd\n"}, model.Unverified},
	})
}

func TestALongRangeIsFollowedAsItIsEditedAndMoves(t *testing.T) {
	long := "func Long() {\n\topenTheLedger(path)\n" + mark(numbered("\tstep(%d)\n", 30), "(0)", "(29)") + "\tprintTheReport(rows)\n}\n"
	checkReanchorings(t, true, map[string]reanchoring{
		"with the lines above it": {
			tree{"a.go": long + ship}, tree{"a.go": ship, "b.go": numbered("// %d\n", 40) + swap(long, "(15)", "(15, x)", "printTheReport(rows)", "done()")}, model.Unverified},
		"with the line below it": {
			tree{"a.go": long + ship}, tree{"a.go": ship, "b.go": numbered("// %d\n", 40) + swap(long, "(15)", "(15, x)", "Long", "run", "openTheLedger(path)", "begin()")}, model.Unverified},
	})
}

func TestAFindingReturnsToItsLineWhenThatIsRestored(t *testing.T) {
	s := newStory(t).push(closing, "\tcleanUp()\n").push(closing, "\tcleanUp()\n", "\treturn recordCharge", closing+"\treturn recordCharge")
	if s.f.Anchor.Line != 12 || s.f.Rewritten() {
		t.Errorf("it is at %s, rewritten %v; want line 12, as it was written", s.f.Anchor.Where(), s.f.Rewritten())
	}
}

func TestACopyOfAFileDoesNotTakeItsFindings(t *testing.T) {
	base := tree{"a.go": payFile}
	head := swap(payFile, closing, "")
	first := snapshot(base, tree{"a.go": head})
	now := snapshot(base, tree{"a.go": head, "b.go": head})
	now.Change.Files[1].Status, now.Change.Files[1].OldPath = model.Copied, "a.go"
	if got := tracker(now, first).Follow(remark(t, first, "a.go", model.Left, 0, 8)); got.Anchor.Path != "a.go" || got.Placement != model.Inline {
		t.Errorf("it is %s at %s", got.Placement, got.Anchor.Where())
	}
}

func TestAFindingIsNotPlacedInAFileThatCannotBeReadAfterARebase(t *testing.T) {
	base := tree{"pay.go": payFile}
	first := snapshot(base, tree{"pay.go": payFile + audit})
	f := remark(t, first, "pay.go", model.Right, 0, 8)
	for newBase, want := range map[string]model.Placement{"": model.OffDiff, "rebased": model.Outdated} {
		now := snapshot(base, tree{"pay.go": payFile, "notes.txt": "Later.\n"})
		now.Change.Base, now.Content = newBase, nil
		if got := lifecycle.Classify(tracker(now, first).Follow(f), 2); got.Placement != want || got.Status.Closed() {
			t.Errorf("on base %q: got %s and %s, want it %s and open", newBase, got.Placement, got.Status, want)
		}
	}
}
