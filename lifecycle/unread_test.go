package lifecycle_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// withBinaries marks the files that have a NUL, as every source does.
func withBinaries(base, head tree) lifecycle.Snapshot {
	s := snapshot(base, head)
	for i, f := range s.Change.Files {
		if diff.IsBinary([]byte(head[f.Path])) {
			s.Change.Files[i].Binary = true
			s.Change.Files[i].Hunks = nil
		}
	}
	return s
}

func TestCodeThatCannotBeReadIsNotGone(t *testing.T) {
	const faulty = "    return eval(request.args[\"größe\"])\n"
	const script = "import flask\n\ndef handle(request):\n    log(request)\n" + faulty
	notebook := func(code string) string {
		text, err := json.MarshalIndent(map[string]any{"source": strings.SplitAfter(code, "\n")}, "", " ")
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(text), "öß", `\u00f6\u00df`)
	}
	without := swap(script, faulty, "")
	for name, tc := range map[string]struct {
		head tree
		want model.Status
	}{
		"a NUL is added":               {tree{"a.py": script + "\x00"}, model.Unverified},
		"renamed, with a NUL":          {tree{"b.py": script + "\x00"}, model.Unverified},
		"made a notebook":              {tree{"a.ipynb": notebook(script)}, model.Unverified},
		"made a notebook, and edited":  {tree{"a.ipynb": notebook(swap(script, "eval", "exec"))}, model.Unverified},
		"moved into another notebook":  {tree{"a.py": without, "n.ipynb": notebook(faulty)}, model.Unverified},
		"deleted beside a new picture": {tree{"logo.png": "\x00"}, model.Obsolete},
		"deleted beside a notebook":    {tree{"a.py": without, "n.ipynb": notebook("x = 1\n")}, model.Obsolete},
	} {
		t.Run(name, func(t *testing.T) {
			then := snapshot(nil, tree{"a.py": script})
			now := withBinaries(nil, tc.head)
			follower := tracker(now, then)
			f := lifecycle.Classify(follower.Follow(remark(t, then, "a.py", model.Right, 5, 5)), 2)
			if f.Status != tc.want {
				t.Fatalf("it is %s (%s), want %s", f.Status, f.Evidence, tc.want)
			}
			if tc.want == model.Obsolete {
				return
			}
			if cleared := lifecycle.Classify(lifecycle.Clear(f), 2); cleared.Status != model.Unverified {
				t.Errorf("a linter's silence made it %s", cleared.Status)
			}
			if lifecycle.NeedsRecheck(f) {
				t.Error("a model would be asked about code that it cannot be shown")
			}
			back := tracker(snapshot(nil, tree{"a.py": script + "\n"}), then, now).Follow(f)
			back = lifecycle.Classify(back, 3)
			if back.Status != model.Persists || back.Unread != "" {
				t.Errorf("readable again, it is %s, unread %q", back.Status, back.Unread)
			}
		})
	}
}
