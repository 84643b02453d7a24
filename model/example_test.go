package model_test

import (
	"fmt"

	"github.com/gh-grippy/gh-grippy/model"
)

// A finding is in the pending review from when the user accepts it until it is
// posted, and open until it is rejected or closed.
func Example() {
	finding := model.Finding{
		Source:   model.FromModel,
		Severity: model.High,
		Wording:  model.Wording{Title: "resp may be nil"},
		Decision: model.Proposed,
		Tracking: model.Tracking{
			Anchor: model.Anchor{Path: "pay/retry.go", Side: model.Right, StartLine: 12, Line: 14},
			Status: model.New,
		},
	}
	fmt.Println(finding.Anchor.Where(), finding.Headline())
	show := func(step string) {
		fmt.Printf("%s: pending %t, open %t\n", step, finding.Pending(), finding.Open())
	}
	show("proposed")

	finding.Decision = model.Accepted
	show("accepted")

	finding.Posting = &model.Posting{CommentID: "c1", Round: 1}
	show("posted")

	finding.Status = model.Addressed
	show("fixed")
	// Output:
	// pay/retry.go:12-14 resp may be nil
	// proposed: pending false, open true
	// accepted: pending true, open true
	// posted: pending false, open true
	// fixed: pending false, open false
}
