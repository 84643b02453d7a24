package lifecycle_test

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

func TestAChangeToCitedCodeAloneStartsARecheck(t *testing.T) {
	const (
		copier = "def duplicate(dst, src):\n    write(dst, read(src))\n"
		caller = "def backup(disk):\n    check(disk)\n    duplicate(disk.live, disk.spare)\n    report(disk)\n"
		mended = "    duplicate(disk.spare, disk.live)"
	)
	base := tree{"copy.py": swap(copier, "dst, src", "src, dst"), "backup.py": caller}
	at := func(text string) lifecycle.Snapshot {
		return snapshot(base, tree{"copy.py": copier, "backup.py": text})
	}
	first := at("import os\n\n" + caller)
	f := remark(t, first, "copy.py", model.Right, 0, 1)
	f.Source = model.FromModel
	f.Cited = &model.Citation{Anchor: remark(t, first, "backup.py", model.Right, 0, 5).Anchor}
	f = lifecycle.Start(f, 1)

	earlier := []lifecycle.Snapshot{first}
	push := func(text string, opinion lifecycle.Recheck, before, after model.Status, line int) {
		t.Helper()
		now := tracker(at(text), earlier...)
		earlier = append(earlier, at(text))
		f = lifecycle.Classify(now.Follow(f), 2)
		if f.Status != before || f.Cited.Anchor.Line != line || lifecycle.NeedsRecheck(f) != (before == model.Unverified) {
			t.Fatalf("it is %s (%s) and cites line %d, want %s and %d", f.Status, f.Evidence, f.Cited.Anchor.Line, before, line)
		}
		f = lifecycle.Classify(now.Recheck(f, opinion), 2)
		if f.Status != after {
			t.Fatalf("once re-checked it is %s (%s), want %s", f.Status, f.Evidence, after)
		}
	}
	silence := lifecycle.Recheck{}
	push("import os\nimport re\n\n"+caller, silence, model.Persists, model.Persists, 6)
	edited := swap(caller, "report", "announce")
	push(edited, lifecycle.Recheck{StillThere: true}, model.Unverified, model.Persists, 3)
	push("\n"+edited, lifecycle.Recheck{Fixed: true, Quote: "check(disk)"}, model.Persists, model.Persists, 4)
	push(swap(edited, "    duplicate(disk.live, disk.spare)", mended), lifecycle.Recheck{Fixed: true, Quote: mended}, model.Unverified, model.Addressed, 3)
	push("\n\n"+edited, silence, model.Persists, model.Persists, 5)
	push("pass\n", silence, model.Unverified, model.Unverified, 0)
	push("\n\n\n"+edited, silence, model.Persists, model.Persists, 6)
}
