package inbox

import (
	"cmp"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/watch"
	"github.com/gh-grippy/gh-grippy/model"
)

// A chain links the pull requests of one repository that are based on each other.
type chain struct {
	entries map[int]model.StackEntry
	parents map[int]int
}

// learn takes in a stack. What was learned first stands.
func (c chain) learn(stack model.Stack) {
	for i, entry := range stack.Entries {
		if _, known := c.entries[entry.Number]; known {
			continue
		}
		c.entries[entry.Number] = entry
		if i > 0 {
			c.parents[entry.Number] = stack.Entries[i-1].Number
		}
	}
}

// through is the stack of one pull request. Where it forks, it follows the oldest child.
func (c chain) through(number int) model.Stack {
	numbers := []int{number}
	for parent := c.parents[number]; parent != 0 && !slices.Contains(numbers, parent); parent = c.parents[parent] {
		numbers = slices.Insert(numbers, 0, parent)
	}
	for child := c.child(number); child != 0 && !slices.Contains(numbers, child); child = c.child(child) {
		numbers = append(numbers, child)
	}
	if len(numbers) == 1 {
		return model.Stack{}
	}
	var stack model.Stack
	for _, n := range numbers {
		stack.Entries = append(stack.Entries, c.entries[n])
	}
	return stack
}

func (c chain) child(of int) (oldest int) {
	for child, parent := range c.parents {
		if parent == of && (oldest == 0 || child < oldest) {
			oldest = child
		}
	}
	return oldest
}

// joinStacks makes whole stacks of listings, each of which knows only the step below
// it. What a review read of a stack fills in those that are not listed.
func joinStacks(entries []Entry) {
	chains := map[model.Repository]chain{}
	for _, e := range entries {
		c, begun := chains[e.Ref.Repository]
		if !begun {
			c = chain{entries: map[int]model.StackEntry{}, parents: map[int]int{}}
			chains[e.Ref.Repository] = c
		}
		c.entries[e.Ref.Number] = model.StackEntry{Number: e.Ref.Number, Title: e.Title, Head: e.Head}
		if below := e.Stack.Below(e.Ref.Number); len(below) > 0 {
			c.parents[e.Ref.Number] = below[len(below)-1].Number
		}
	}
	for _, e := range entries {
		chains[e.Ref.Repository].learn(e.readStack)
	}
	for _, e := range entries {
		chains[e.Ref.Repository].learn(e.Stack)
	}
	for i, e := range entries {
		if !e.Stack.Native {
			entries[i].Stack = chains[e.Ref.Repository].through(e.Ref.Number)
		}
	}
}

// gatherStacks brings the members of a stack that share a group up to the first of
// them, bottom first, which is the order to read them in.
func gatherStacks(entries []Entry) {
	type stackKey struct {
		group  watch.Group
		bottom model.PullRequestRef
	}
	keyOf := func(e Entry) stackKey {
		bottom := e.Ref
		if len(e.Stack.Entries) > 0 {
			bottom.Number = e.Stack.Entries[0].Number
		}
		return stackKey{e.Group, bottom}
	}
	first := map[stackKey]int{}
	for i, e := range slices.Backward(entries) {
		first[keyOf(e)] = i
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(first[keyOf(a)]-first[keyOf(b)], a.Stack.Index(a.Ref.Number)-b.Stack.Index(b.Ref.Number))
	})
}
