package lifecycle_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A tree is a repository's files by path.
type tree map[string]string

// snapshot compares two trees. Renames come in pairs of old and new path.
func snapshot(base, head tree, renames ...string) lifecycle.Snapshot {
	origins := map[string]string{}
	for pair := range slices.Chunk(renames, 2) {
		origins[pair[1]] = pair[0]
	}
	paths := tree{}
	maps.Copy(paths, base)
	maps.Copy(paths, head)
	var change model.Change
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if slices.Contains(slices.Collect(maps.Values(origins)), path) {
			continue
		}
		file := model.File{Path: path, Status: model.Modified}
		before, inBase := base[path]
		after, inHead := head[path]
		switch {
		case origins[path] != "":
			file.Status, file.OldPath, before = model.Renamed, origins[path], base[origins[path]]
		case !inBase:
			file.Status = model.Added
		case !inHead:
			file.Status = model.Deleted
		case before == after:
			continue
		}
		if file.Exists(model.Left) {
			file.OldBlob = diff.BlobID([]byte(before))
		}
		if inHead {
			file.NewBlob = diff.BlobID([]byte(after))
		}
		file.Hunks = diff.Hunks([]byte(before), []byte(after), 3)
		change.Files = append(change.Files, file)
	}
	content := func(path string, side model.Side) ([]byte, bool) {
		text, ok := head[path]
		if side == model.Left {
			if origins[path] != "" {
				path = origins[path]
			}
			text, ok = base[path]
		}
		return []byte(text), ok
	}
	return lifecycle.Snapshot{Key: change.Key(), Change: change, Content: content}
}

func tracker(now lifecycle.Snapshot, earlier ...lifecycle.Snapshot) *lifecycle.Tracker {
	return lifecycle.NewTracker(now, func(key string) (lifecycle.Snapshot, bool) {
		i := slices.IndexFunc(earlier, func(s lifecycle.Snapshot) bool { return s.Key == key })
		if i < 0 {
			return lifecycle.Snapshot{}, false
		}
		return earlier[i], true
	})
}

// lineOf numbers the first line that holds some text, from the line that holds
// the text before it.
func lineOf(t testing.TB, content string, texts ...string) int {
	t.Helper()
	lines, at := strings.Split(content, "\n"), 0
	for _, text := range texts {
		next := slices.IndexFunc(lines[at:], func(line string) bool { return strings.Contains(line, text) })
		if next < 0 {
			t.Fatalf("no line holds %q", text)
		}
		at += next
	}
	return at + 1
}

// remark is a model's finding from round 1, as it comes back from the store.
func remark(t testing.TB, s lifecycle.Snapshot, path string, side model.Side, start, line int) model.Finding {
	t.Helper()
	anchor, placement, err := lifecycle.AnchorAt(s, path, side, start, line)
	if err != nil {
		t.Fatal(err)
	}
	f := model.Finding{ID: "f1", Source: model.FromModel, Origin: "coder", Severity: model.High, Decision: model.Accepted}
	f.Anchor, f.Placement = anchor, placement
	text, err := json.Marshal(lifecycle.Start(f, 1).Tracking)
	if err == nil {
		f.Tracking = model.Tracking{}
		err = json.Unmarshal(text, &f.Tracking)
	}
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// swap replaces text that must be there.
func swap(content string, pairs ...string) string {
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(content, pair[0]) {
			panic("the fixture has no " + pair[0])
		}
		content = strings.Replace(content, pair[0], pair[1], 1)
	}
	return content
}

const (
	header = "package pay\n\nimport \"net/http\"\n"
	charge = `
func Charge(client *http.Client, order Order) error {
	req := newChargeRequest(order)
	resp, err := client.Do(req)
	defer resp.Body.Close()
	if err != nil {
		return err
	}
	return recordCharge(order, resp)
}
`
	refund = `
func Refund(ledger *Ledger, order Order) error {
	entry, err := ledger.Find(order.ID)
	if err != nil {
		return err
	}
	return ledger.Reverse(entry)
}
`
	audit = `
func Audit(log *Log, since Time) error {
	events, err := log.Since(since)
	if err != nil {
		return err
	}
	return publish(events)
}
`
	payFile = header + charge + refund
	closing = "\tdefer resp.Body.Close()\n"
)
