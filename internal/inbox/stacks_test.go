package inbox

import (
	"fmt"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/watch"
	"github.com/gh-grippy/gh-grippy/model"
)

func listed(repo string, number int, title string) Entry {
	ref := model.PullRequestRef{Repository: model.Repository{Host: "github.com", Owner: "acme", Name: repo}, Number: number}
	return Entry{Group: watch.Requested, Listing: model.Listing{Ref: ref, Title: title, Author: "mona"}}
}

func stackOf(numbers ...int) (stack model.Stack) {
	for _, number := range numbers {
		stack.Entries = append(stack.Entries, model.StackEntry{Number: number})
	}
	return stack
}

func TestStepsAreJoinedIntoStacks(t *testing.T) {
	entries := []Entry{listed("shop", 3, ""), listed("shop", 2, ""), listed("site", 2, ""), listed("shop", 8, ""), listed("shop", 9, "")}
	entries[0].Stack = stackOf(2, 3)
	entries[0].readStack = stackOf(2, 3, 4)
	entries[1].Stack = stackOf(1, 2)
	entries[3].Stack = stackOf(9, 8) // each is based on the other
	entries[4].Stack = stackOf(8, 9)
	joinStacks(entries)
	for i, want := range []string{"[1 2 3 4]", "[1 2 3 4]", "[]", "[9 8]", "[8 9]"} {
		var got []int
		for _, entry := range entries[i].Stack.Entries {
			got = append(got, entry.Number)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("the stack of %s is %v, want %s", entries[i].Ref, got, want)
		}
	}
}

func TestAStackIsListedTogetherFromItsBottom(t *testing.T) {
	entries := []Entry{listed("site", 1, ""), listed("shop", 3, ""), listed("shop", 9, ""), listed("shop", 2, ""), listed("shop", 1, "")}
	for _, i := range []int{1, 3, 4} {
		entries[i].Stack = stackOf(1, 2, 3)
	}
	entries[4].Group = watch.Waiting
	gatherStacks(entries)
	var got []string
	for _, e := range entries {
		got = append(got, e.Ref.String())
	}
	if want := "[acme/site#1 acme/shop#2 acme/shop#3 acme/shop#9 acme/shop#1]"; fmt.Sprint(got) != want {
		t.Errorf("the order is %v, want %s", got, want)
	}
}

func TestFilters(t *testing.T) {
	in := Inbox{Entries: []Entry{listed("shop", 1, "Retry payments"), listed("workshop", 2, "Retry uploads"), listed("shop", 3, "Docs")}}
	for filter, want := range map[Filter]int{
		{}: 3, {Repo: "Shop"}: 2, {Repo: "acme/shop"}: 2, {Repo: "github.com/acme/workshop"}: 1, {Repo: "other/shop"}: 0,
		{Text: "RETRY mona"}: 2, {Text: "#3"}: 1, {Repo: "shop", Text: "retry"}: 1,
	} {
		if got := len(in.Filtered(filter).Entries); got != want {
			t.Errorf("%+v keeps %d, want %d", filter, got, want)
		}
	}
}

func TestTheNextWaitingGoesRound(t *testing.T) {
	earlier := Inbox{Entries: []Entry{listed("shop", 1, ""), listed("shop", 2, ""), listed("shop", 3, "")}}
	done := earlier.Entries[1]
	done.Group = watch.Waiting
	now := Inbox{Entries: []Entry{earlier.Entries[0], earlier.Entries[2], done}}
	if got := now.NextWaiting(earlier, done.Ref); got != 1 {
		t.Errorf("after the second comes %d", got)
	}
	if got := now.NextWaiting(earlier, earlier.Entries[2].Ref); got != 0 {
		t.Errorf("after the last comes %d", got)
	}
}
