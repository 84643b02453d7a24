package review

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gh-grippy/gh-grippy/llm"
	"github.com/gh-grippy/gh-grippy/model"
)

func manyFiles(count int) files {
	head := files{}
	for i := range count {
		head[fmt.Sprintf("f%02d.py", i)] = fmt.Sprintf("value = %d\n", i)
	}
	return head
}

func TestAPushCostsOnlyWhatItChanged(t *testing.T) {
	head, client, options := manyFiles(50), saying(), Options{Cache: &memoryCache{}}
	reviewed(t, client, changeOf(t, nil, head), options)
	client.asked()

	pushed := changeOf(t, nil, head.with("f07.py", "value = None\n"))
	pushed.Description, pushed.Commits = "Reworded", []model.Commit{{Subject: "Amend"}}
	_, coverage := reviewed(t, client, pushed, options)
	if asked := client.asked(); len(asked) != 1 || !asked[0].reviews("f07.py") || asked[0].reviews("f08.py") || coverage.Reviewed != 50 {
		t.Errorf("%d calls, coverage %+v", len(asked), coverage)
	}
}

func TestCodeThatOnlyMovedCostsNothingAndItsFindingMovesAlong(t *testing.T) {
	client, options := saying(closesEarly), Options{Cache: &memoryCache{}}
	reviewed(t, client, pingChange(t), options)
	client.asked()

	above := strings.Repeat("// A licence.\n", 100)
	found, _ := reviewed(t, client, changeOf(t, files{"ping.go": above + pingBefore}, files{"ping.go": above + pingAfter}), options)
	if len(client.asked()) > 0 || found[0].Anchor.Line != 108 || found[0].Confidence == nil {
		t.Errorf("found %+v", found)
	}
}

func TestAnAnswerIsRetiredByWhateverDecidedIt(t *testing.T) {
	base := files{"lib.py": "def wait():\n    return 1\n"}
	for name, tc := range map[string]struct {
		base        files
		model       string
		strictness  string
		calledAgain bool
	}{
		"the rules":                  {base.with("AGENTS.md", "Be strict."), "coder", "", true},
		"a definition that it read":  {base.with("lib.py", "def wait():\n    return 1000\n"), "coder", "", true},
		"the model":                  {base, "larger", "", true},
		"the strictness":             {base, "coder", strict, true},
		"not by a definition moving": {base.with("lib.py", "import os\n\n"+base["lib.py"]), "coder", "", false},
	} {
		client, cache := saying(), &memoryCache{}
		reviewed(t, client, changeOf(t, base, base.with("a.py", "from lib import wait\nwait()\n")), Options{Cache: cache})
		client.asked()
		client.info.Model = tc.model
		reviewed(t, client, changeOf(t, tc.base, tc.base.with("a.py", "from lib import wait\nwait()\n")), Options{Cache: cache, Strictness: tc.strictness})
		if called := len(client.asked()) > 0; called != tc.calledAgain {
			t.Errorf("%s: called again = %v", name, called)
		}
	}
}

func TestAnInterruptedReviewResumes(t *testing.T) {
	subject, options := changeOf(t, nil, manyFiles(5)), Options{Cache: &memoryCache{}}
	ctx, cancel := context.WithCancel(t.Context())
	client := localModel(func(p prompt) (llm.Reply, error) {
		if p.reviews("f02.py") && ctx.Err() == nil {
			cancel()
			return llm.Reply{}, context.Canceled
		}
		return nothing()
	})
	oneByOne(client)
	onScreen := Hooks{First: func() string { return "f04.py" }}
	coverage, err := New(client, subject, options).Run(ctx, onScreen)
	if !errors.Is(err, context.Canceled) || coverage.Reviewed != 3 || coverage.Complete() || !client.asked()[0].reviews("f04.py") {
		t.Fatalf("error %v, coverage %+v", err, coverage)
	}

	coverage, err = New(client, subject, options).Run(t.Context(), Hooks{Deadline: time.Now()})
	if !errors.Is(err, context.DeadlineExceeded) || coverage.Reviewed != 3 || len(client.asked()) > 0 {
		t.Fatalf("with no time at all: error %v, coverage %+v", err, coverage)
	}

	var last Progress
	coverage, err = New(client, subject, options).Run(t.Context(), Hooks{Progress: func(p Progress) { last = p }})
	if err != nil || !coverage.Complete() || len(client.asked()) != 2 || last != (Progress{5, 5, 5, 5, 0}) {
		t.Errorf("error %v, coverage %+v, progress %+v", err, coverage, last)
	}
}

func TestAFileWhoseFindingsCouldNotBeStoredIsUnread(t *testing.T) {
	full := errors.New("the disk is full")
	coverage, err := New(saying(closesEarly), pingChange(t), Options{}).Run(t.Context(), Hooks{Found: func([]model.Finding) error { return full }})
	if !errors.Is(err, full) || coverage.Complete() {
		t.Errorf("error %v, coverage %+v", err, coverage)
	}
}

func TestTheSecondPassBeginsAsTheFirstDidSoThatAServerCanReuseIt(t *testing.T) {
	client := saying(closesEarly)
	reviewed(t, client, pingChange(t), Options{})
	asked := client.asked()
	first, second := asked[0], asked[1]
	if second.System != first.System || !strings.HasPrefix(second.text(), strings.TrimSuffix(first.text(), reviewTask)) {
		t.Errorf("first:\n%s\nsecond:\n%s", first.text(), second.text())
	}
}

func TestAFileThatReadsOtherwiseTheSecondTimeIsUnread(t *testing.T) {
	const keptOpen = 16 // as many files as a codenav.Codebase holds at once
	subject := changeOf(t, files{"a.go": pingBefore}, manyFiles(2*keptOpen).with("a.go", pingAfter))
	content, gone := subject.Snapshot.Content, false
	subject.Snapshot.Content = func(path string, side model.Side) ([]byte, bool) {
		text, ok := content(path, side)
		return text, ok && !gone
	}
	coverage, err := New(saying(), subject, Options{}).Run(t.Context(), Hooks{Progress: func(Progress) { gone = true }})
	if err != nil || len(coverage.Skipped) != 1 || coverage.Skipped[0].Path != "a.go" || coverage.Complete() {
		t.Errorf("error %v, coverage %+v", err, coverage)
	}
}
