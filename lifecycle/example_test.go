package lifecycle_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/gh-grippy/gh-grippy/lifecycle"
	"github.com/gh-grippy/gh-grippy/model"
)

// A finding follows its function to another file, and is closed only when a
// re-check quotes the fix.
func Example() {
	reviewed := snapshotOf(newFile("pay.go", `package pay

func Charge(order Order) error {
	resp, err := gateway.Post(order)
	defer resp.Body.Close()
	return record(resp, err)
}`))
	pushed := snapshotOf(newFile("pay.go", "package pay"), newFile("charge.go", `package pay

// Charge takes the payment for an order.
func Charge(order Order) error {
	resp, err := gateway.Post(order)
	defer closeIfAny(resp.Body)
	return record(resp, err)
}`))

	anchor, placement, err := lifecycle.AnchorAt(reviewed, "pay.go", model.Right, 5, 5)
	if err != nil {
		log.Fatal(err)
	}
	finding := lifecycle.Start(model.Finding{
		Source:   model.FromModel,
		Severity: model.High,
		Wording:  model.Wording{Title: "resp may be nil"},
		Tracking: model.Tracking{Anchor: anchor, Placement: placement},
		Posting:  &model.Posting{CommentID: "c1", Round: 1},
	}, 1)
	fmt.Println(finding.Anchor.Where(), finding.Status)

	tracker := lifecycle.NewTracker(pushed, func(key string) (lifecycle.Snapshot, bool) {
		return reviewed, key == reviewed.Key
	})
	finding = lifecycle.Classify(tracker.Follow(finding), 2)
	fmt.Println(finding.Anchor.Where(), finding.Status)

	opinion := lifecycle.Recheck{Fixed: true, Quote: "defer closeIfAny(resp.Body)"}
	finding = lifecycle.Classify(tracker.Recheck(finding, opinion), 2)
	fmt.Println(finding.Anchor.Where(), finding.Status)

	for _, action := range lifecycle.Plan(finding, 2, nil) {
		fmt.Println(action.Kind, action.Decision)
	}
	// Output:
	// pay.go:5 new
	// charge.go:6 unverified
	// charge.go:6 addressed
	// reply proposed
	// badge accepted
	// resolve accepted
}

func snapshotOf(files ...model.File) lifecycle.Snapshot {
	change := model.Change{Files: files}
	return lifecycle.Snapshot{Key: change.Key(), Change: change}
}

// newFile is a file that a change adds, as one hunk.
func newFile(path, content string) model.File {
	hunk := model.Hunk{NewStart: 1}
	for text := range strings.SplitSeq(content, "\n") {
		hunk.NewLines++
		hunk.Lines = append(hunk.Lines, model.Line{Text: text, New: hunk.NewLines})
	}
	return model.File{Path: path, Status: model.Added, Hunks: []model.Hunk{hunk}}
}
