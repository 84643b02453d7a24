package brief

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Group is items that one agent run should take together.
type Group struct {
	Title  string   `json:"title"`
	Reason string   `json:"reason,omitempty"`
	Items  []string `json:"items"` // ids
	// Branch is set when the group's work goes on a branch of its own.
	Branch string `json:"branch,omitempty"`
	// Dispatched is set once all its items have gone to the agent.
	Dispatched bool `json:"dispatched"`
}

// arrange puts every item into exactly one group, following a split as far as
// it goes. Groups left empty are dropped, and items that it does not know come last.
func arrange(items []Item, split []Group) []Group {
	unplaced := make(map[string]bool, len(items))
	sent := map[string]bool{}
	outdated := map[string]bool{}
	for _, item := range items {
		unplaced[item.ID] = true
		sent[item.ID] = item.Sent
		outdated[item.ID] = item.sentBefore && !item.Sent
	}
	groups := []Group{}
	place := func(group Group, ids []string) {
		group.Items = nil
		for _, id := range ids {
			if unplaced[id] {
				delete(unplaced, id)
				group.Items = append(group.Items, id)
			}
		}
		// A split from before items were noted as sent knows only of its groups.
		stillDispatched := group.Dispatched && !slices.ContainsFunc(group.Items, func(id string) bool { return outdated[id] })
		group.Dispatched = stillDispatched || !slices.ContainsFunc(group.Items, func(id string) bool { return !sent[id] })
		if len(group.Items) > 0 {
			groups = append(groups, group)
		}
	}
	for _, group := range split {
		place(group, group.Items)
	}
	rest := Group{Title: "Everything"}
	if len(groups) > 0 {
		rest.Title = "The rest"
	}
	place(rest, ids(items))
	return groups
}

func ids(items []Item) []string {
	list := make([]string, len(items))
	for i, item := range items {
		list[i] = item.ID
	}
	return list
}

// Move puts an item into the group with a number, counted from 1. The number
// after the last makes a new group.
func (b *Brief) Move(id string, number int) error {
	if !slices.Contains(ids(b.Items), id) {
		return fmt.Errorf("the brief has no item %q; `gh grippy brief` shows the ids", id)
	}
	if number < 1 || number > len(b.Groups)+1 {
		return fmt.Errorf("there is no group %d; use 1 to %d, where %[2]d starts a new one", number, len(b.Groups)+1)
	}
	groups := append(slices.Clone(b.Groups), Group{Title: "Set apart"})
	if len(b.Groups) == 1 {
		groups[0] = Group{Title: "Main work", Items: groups[0].Items, Branch: groups[0].Branch}
	}
	for i := range groups {
		groups[i].Items = slices.DeleteFunc(slices.Clone(groups[i].Items), func(other string) bool { return other == id })
	}
	to := &groups[number-1]
	to.Items = append(to.Items, id)
	to.Dispatched = false
	b.Groups = arrange(b.Items, groups)
	return nil
}

// NextGroup is the number of the first group not yet dispatched. Once all have
// been, it is 1.
func (b Brief) NextGroup() int {
	return max(slices.IndexFunc(b.Groups, func(g Group) bool { return !g.Dispatched }), 0) + 1
}

// Only is the brief cut down to the group with a number, counted from 1.
func (b Brief) Only(number int) (Brief, error) {
	if number < 1 || number > len(b.Groups) {
		return Brief{}, fmt.Errorf("there is no group %d; the brief has %d", number, len(b.Groups))
	}
	group := b.Groups[number-1]
	b.Groups = []Group{group}
	b.Items = b.ItemsOf(group)
	b.keepUsedWorkflows()
	return b, nil
}

func (b *Brief) keepUsedWorkflows() {
	all := b.Workflows
	b.Workflows = map[string]string{}
	for _, item := range b.Items {
		b.Workflows[item.Workflow] = all[item.Workflow]
	}
}

// SetBranch gives the group with a number, counted from 1, a branch of its own,
// or with no name takes that away.
func (b *Brief) SetBranch(number int, name string) error {
	if _, err := b.Only(number); err != nil {
		return err
	}
	if name != "" && !isBranchName(name) {
		return fmt.Errorf("%q cannot name a branch here; use words of letters and digits joined by - _ . or /", name)
	}
	b.Groups = slices.Clone(b.Groups)
	b.Groups[number-1].Branch = name
	return nil
}

// isBranchName is stricter than git, since an agent will put the name into a command.
func isBranchName(name string) bool {
	words := regexp.MustCompile(`^[\pL\pN_]+((-+|[./])[\pL\pN_]+)*$`)
	return words.MatchString(name) && name != "HEAD" && !strings.Contains(name+"/", ".lock/")
}

// SuggestedBranch is the group's branch, or else a name made of its title.
func (g Group) SuggestedBranch() string {
	words := strings.FieldsFunc(strings.ToLower(g.Title), notInTag)
	return cmp.Or(g.Branch, strings.Join(words, "-"))
}

// ItemsOf lists a group's items in the brief's order.
func (b Brief) ItemsOf(group Group) []Item {
	member := make(map[string]bool, len(group.Items))
	for _, id := range group.Items {
		member[id] = true
	}
	return slices.DeleteFunc(slices.Clone(b.Items), func(item Item) bool { return !member[item.ID] })
}
