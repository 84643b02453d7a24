package folds_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gh-grippy/gh-grippy/internal/folds"
	"github.com/gh-grippy/gh-grippy/internal/testkit/sample"
	"github.com/gh-grippy/gh-grippy/model"
)

const (
	header = "package pay\n\n"
	send   = `// send posts a request.
func send(request *Request) error {
	request.Sign(secretKey)
	request.Compress(bestSpeed)
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}
`
	load = `def load(path, strict):
    for line in open(path):
        record = parse_record(line)
        validate_record(record, strict)
    return summarise(path)
`
)

var (
	stays       = sample.Lines("var stays%d = true", 14) + "\n"
	pythonStays = sample.Lines("STAYS_%d = True", 14) + "\n"
)

func TestADeclarationThatMovedFoldsAtBothEnds(t *testing.T) {
	found := wantShown(t, tree{"a.go": header + stays + send, "b.go": header}, tree{"a.go": header + stays, "b.go": header + send})
	want := folds.Change{
		"a.go": {Folds: []folds.Fold{{Kind: folds.Moved, Side: model.Left, Start: 18, End: 27, Other: folds.Place{Path: "b.go", Start: 3, End: 12}}}},
		"b.go": {Folds: []folds.Fold{{Kind: folds.Moved, Side: model.Right, Start: 3, End: 12, Other: folds.Place{Path: "a.go", Start: 18, End: 27}}}},
	}
	if difference := cmp.Diff(want, found); difference != "" {
		t.Error(difference)
	}
}

func TestAMoveWithinAFileLeavesNothingToRead(t *testing.T) {
	found := wantShown(t, tree{"a.go": header + send + "\n" + stays + "var last int\n"}, tree{"a.go": header + stays + "var last int\n\n" + send})
	if found.ToRead() != 0 {
		t.Errorf("%d lines to read", found.ToRead())
	}
}

func TestAnEditOnTheWayIsShownAgainstItsOrigin(t *testing.T) {
	found := wantShown(t, tree{"a.go": header + send, "b.go": header}, tree{"a.go": header, "b.go": header + "\n" + replace(send, "bestSpeed", "bestSize")},
		"-request.Compress(bestSpeed)", "+request.Compress(bestSize)")
	want := []folds.Edit{{
		Old: folds.Place{Path: "a.go", Start: 6, End: 6}, New: folds.Place{Path: "b.go", Start: 7, End: 7},
		Origin: []model.Line{{Text: "\trequest.Compress(bestSpeed)", Old: 6}},
	}}
	if difference := cmp.Diff(want, found["b.go"].Edits); difference != "" {
		t.Error(difference)
	}
}

func TestALineLostOnTheWayIsShownWhereItIsMissing(t *testing.T) {
	const lost = "\trequest.Sign(secretKey)\n"
	found := wantShown(t, tree{"a.go": header + send, "b.go": header}, tree{"a.go": header, "b.go": header + replace(send, lost, "")}, "-request.Sign(secretKey)")
	if edits := found["b.go"].Edits; len(edits) != 1 || edits[0].New != (folds.Place{Path: "b.go", Start: 5, End: 4}) {
		t.Errorf("edits are %+v", edits)
	}
}

func TestReorderedStatementsAreMarkedAndNeverFolded(t *testing.T) {
	first := sample.Lines("\tprepareTheAccount(%d)", 4)
	second := sample.Lines("\tchargeTheAccount(%d)", 9)
	for name, frame := range map[string][2]string{
		"a.go":   {"func run() {\n", "}\n"},
		"a.py":   {"class A:\n  def run(self):\n", ""},
		"A.java": {"class A {\n void run() {\n", " }\n}\n"},
		"a.js":   {"const run = () => {\n", "};\n"},
		"a.rb":   {"def run\n", "end\n"},
		"a.sh":   {"run() {\n", "}\n"},
		"top.py": {"", ""},
	} {
		t.Run(name, func(t *testing.T) {
			body := func(text string) tree {
				if frame[0] == "" {
					text = replace(text, "\t", "")
				}
				return tree{name: frame[0] + replace(text, "\t", "    ") + frame[1]}
			}
			var want []string
			for _, sign := range []string{"~-", "~+"} {
				want = append(want, strings.Fields(replace(first, "\t", sign))...)
			}
			wantShown(t, body(first+second), body(second+first), want...)
		})
	}
}

func TestStatementsReorderedOnTheWayAreNotFolded(t *testing.T) {
	const sign, compress = "\trequest.Sign(secretKey)\n", "\trequest.Compress(bestSpeed)\n"
	wantShown(t, tree{"a.go": header + send, "b.go": header}, tree{"a.go": header, "b.go": header + replace(send, sign+compress, compress+sign)},
		"~-request.Sign(secretKey)", "~-request.Compress(bestSpeed)", "~+request.Compress(bestSpeed)", "~+request.Sign(secretKey)")
}

func TestAnExtractedBlockFoldsButACommonIdiomDoesNot(t *testing.T) {
	block := sample.Lines("\tprepareTheAccount(%d)", 4)
	run := func(name, body string) string { return "func " + name + "() {\n\tbegin()\n" + body + "\tfinish()\n}\n" }
	wantShown(t, tree{"a.go": run("a", indented(block, "\t")), "b.go": run("b", "")}, tree{"a.go": run("a", ""), "b.go": run("b", block)})

	const check = "\tif err != nil {\n\t\treturn nil, err\n\t}\n"
	wantNoFolds(t, tree{"a.go": run("a", check), "b.go": run("b", "")}, tree{"a.go": run("a", ""), "b.go": run("b", check)})
}

func TestPythonMayBeReindentedOnlyAsAWhole(t *testing.T) {
	const class = "class Loader:\n    name = 1\n"
	before := tree{"a.py": pythonStays + load, "b.py": class}
	wantShown(t, before, tree{"a.py": pythonStays, "b.py": class + indented(load, "    ")})
	wantShown(t, before, tree{"a.py": pythonStays, "b.py": class + replace(load, "        validate", "    validate")},
		"-validate_record(record, strict)", "+validate_record(record, strict)")

	t.Run("a method leaves its class where it stands", func(t *testing.T) {
		wantNoFolds(t, tree{"a.py": class + indented(load, "    ")}, tree{"a.py": class + load})
	})
	t.Run("a method leaves its class on the way", func(t *testing.T) {
		change := changeOf(tree{"a.py": class + indented(load, "    ")}, tree{"b.py": class + load})
		if got := shown(change, find(t, change, folds.Code{})); !slices.Contains(got, "+def load(path, strict):") {
			t.Errorf("shown: %q", got)
		}
	})
}

func TestPythonExtractedFromADeeperPlaceFoldsBelowItsFirstLine(t *testing.T) {
	const (
		head  = "def register(app):\n    if app.is_first:\n"
		loop  = "for name, handler in app.handlers.items():\n    app.check(name, handler)\n    app.install(name, handler)\n"
		after = "app.announce(app.handlers)\n"
		first = "for name, handler in app.handlers.items():"
	)
	before := tree{"a.py": head + indented(loop+after, "        ")}
	extracted := func(body string) tree {
		return tree{"a.py": head + "        merge(app)\n", "b.py": "def merge(app):\n" + indented(body, "    ")}
	}
	wantShown(t, before, extracted(loop+after), "~-"+first, "+merge(app)", "+def merge(app):", "~+"+first)
	wantNoFolds(t, before, extracted(loop+"    "+after))
}

func TestADecoratorThatChangesHandsIsNotHidden(t *testing.T) {
	const guard = "@requires_administrator_login\n"
	const other = "def other():\n    pass\n"
	wantNoFolds(t, tree{"a.py": guard + load + pythonStays + other}, tree{"a.py": load + pythonStays + guard + other})
	wantShown(t, tree{"a.py": guard + load + other, "b.py": pythonStays}, tree{"a.py": guard + other, "b.py": pythonStays + load},
		"~-def load(path, strict):", "~+def load(path, strict):")
}

func TestReindentingAMoveDoesNotHideAChangedString(t *testing.T) {
	const query = "function query(table) {\n  return run(table, `\n    select everything\n  `);\n}\n"
	wantShown(t, tree{"a.js": query}, tree{"b.js": indented(query, "  ")}, "-select everything", "-`);", "+select everything", "+`);")
}

func TestYAMLMovesOnlyWithItsIndentation(t *testing.T) {
	job := "  build:\n" + sample.Lines("    variable%d: some value", 4)
	before := tree{"a.yml": "jobs:\n" + job, "b.yml": "others:\n"}
	wantShown(t, before, tree{"a.yml": "jobs:\n", "b.yml": "others:\n" + job})
	wantNoFolds(t, before, tree{"a.yml": "jobs:\n", "b.yml": "others:\n" + indented(job, "  ")})
}

func TestCodeThatMovedIntoACommentIsShown(t *testing.T) {
	body := strings.TrimPrefix(send, "// send posts a request.\n")
	const opening = "/*\n" + "1\n2\n3\n4\n5\n"
	wantNoFolds(t, tree{"a.go": header + body, "b.go": opening + "*/\n"}, tree{"a.go": header, "b.go": opening + body + "*/\n"})
}

func TestAPatchFoldsOnlyWhatItsLinesProve(t *testing.T) {
	change := changeOf(
		tree{"a.go": header + stays + send, "b.go": header, "c.go": stays + "var a=1\n"},
		tree{"a.go": header + stays, "b.go": header + send, "c.go": stays + "var a = 1\n"})
	// The last line could be in a string that opens above the hunk.
	if got, want := shown(change, find(t, change, folds.Code{})), []string{"-var a=1", "+var a = 1"}; !slices.Equal(got, want) {
		t.Errorf("shown: %q", got)
	}
}

func TestAMoveFoldsAcrossALineThatStayedBehind(t *testing.T) {
	const (
		kept  = "import os\n"
		ended = "    \"\"\"\n"
		above = "def connect(address):\n    \"\"\"Open a connection.\n"
		below = "    return socket.create_connection(address)\n"
	)
	before := tree{"a.py": kept + above + ended + below}
	after := tree{"a.py": kept + "def other():\n    \"\"\"Else.\n" + ended + "    pass\n", "b.py": above + ended + below}
	found := wantShown(t, before, after, "+def other():", `+"""Else.`, "+pass")
	if fold, _ := found["b.py"].FoldAt(model.Right, 3); fold.Other != (folds.Place{Path: "a.py", Start: 4, End: 4}) {
		t.Errorf("the line came from %+v", fold.Other)
	}
	after["b.py"] = above + "  " + ended + below
	wantShown(t, before, after, "+def other():", `+"""Else.`, "+pass", `+"""`)
}

func TestWhatACopyLacksHasNotMoved(t *testing.T) {
	before := tree{"a.go": header + send, "b.go": header}
	change := changeOf(before, tree{"a.go": header, "b.go": header + send})
	change.Files[0].Status = model.Copied
	if found := find(t, change, codeOf(before)); found.ToRead() != 20 {
		t.Errorf("folded: %+v", found)
	}
}

func TestWithoutSplitsAFoldAndItsOtherEnd(t *testing.T) {
	whole := folds.Fold{Kind: folds.Moved, Side: model.Right, Start: 10, End: 19, Other: folds.Place{Path: "a", Start: 1, End: 10}}
	file := folds.File{Folds: []folds.Fold{whole}, ToRead: 1}
	want := folds.File{ToRead: 3, Folds: []folds.Fold{
		{Kind: folds.Moved, Side: model.Right, Start: 10, End: 11, Other: folds.Place{Path: "a", Start: 1, End: 2}},
		{Kind: folds.Moved, Side: model.Right, Start: 14, End: 19, Other: folds.Place{Path: "a", Start: 5, End: 10}},
	}}
	if difference := cmp.Diff(want, file.Without(model.Left, 10, 19).Without(model.Right, 12, 13)); difference != "" {
		t.Error(difference)
	}
	if file.Folds[0] != whole {
		t.Error("the original was altered")
	}
}

func TestInputBuiltToBeSlowIsLeftPlain(t *testing.T) {
	for name, change := range slowChanges() {
		if found := find(t, change, folds.Code{}); len(found["b.go"].Folds) > 0 {
			t.Errorf("%s: %d folds", name, len(found["b.go"].Folds))
		}
	}
}

func TestFindStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := folds.Find(ctx, changeOf(tree{"a.go": send}, tree{"b.go": send}), folds.Code{}); !errors.Is(err, context.Canceled) {
		t.Errorf("error is %v", err)
	}
}
