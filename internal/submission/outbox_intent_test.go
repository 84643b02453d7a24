package submission

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/model"
)

func TestAnInterruptedApprovalLapsesWhenTheBaseMoves(t *testing.T) {
	begun := Queue{Options: Options{Event: model.EventApprove}, Change: model.Change{Base: "stack", Head: "top"}}
	box := storedOutbox{Sending: intentOf(begun)}
	for base, want := range map[string]model.Event{"stack": model.EventApprove, "main": model.EventComment} {
		got, _ := box.eventFor(Queue{Change: model.Change{Base: base, Head: "top"}}, model.PullRequest{})
		checkEqual(t, "on "+base, got, want)
	}
}
