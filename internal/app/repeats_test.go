package app_test

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakegithub"
)

func TestARepeatIsNotPendingUntilItHasSomethingOfItsOwnToSay(t *testing.T) {
	laptop := newSubmitter(t)
	desktop := laptop.onNewMachine()
	laptop.comment(12, "On a line.", "")
	laptop.comment(13, "Soon deleted.", "")
	laptop.comment(250, "In the body.", "")
	reworded := desktop.comment(12, "On a line.", "")
	desktop.comment(13, "Soon deleted.", "")
	desktop.comment(250, "In the body.", "")
	laptop.submit()

	laptop.pr.Push("Insert", fakegithub.Files{"pay.go": "first()\n" + changedPayCode()})
	desktop = desktop.synced()
	desktop.hasPending(0)
	desktop.writesNothing(func() { desktop.submit() })

	desktop.reword(reworded, "Something else.")
	laptop.pr.Delete(laptop.threadSaying("Soon deleted.").Comments[0].ID)
	desktop.submit()
	desktop.shows(1, "On a line.", "Soon deleted.", "In the body.", "Something else.")
}
