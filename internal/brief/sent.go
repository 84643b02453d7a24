package brief

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// Sent holds, by id, the revision of each item that an agent was last handed.
type Sent map[string]string

// Has reports whether an agent has been handed a finding as it is now.
func (s Sent) Has(f model.Finding) bool { return s[f.ID] != "" && s[f.ID] == revisionOf(f) }

// Add notes a brief's items as handed over.
func (s Sent) Add(b Brief) {
	for _, item := range b.Items {
		s[item.ID] = item.currentRevision()
	}
}

// Unsent is the brief without the items that have been handed over.
func (b Brief) Unsent() Brief {
	b.Items = slices.DeleteFunc(slices.Clone(b.Items), func(item Item) bool { return item.Sent })
	b.Groups = arrange(b.Items, b.Groups)
	b.keepUsedWorkflows()
	return b
}

func (item Item) currentRevision() string {
	return cmp.Or(item.revision, shortHash(fmt.Sprintf("%q %q", item.Intent, item.Quotes)))
}

// revisionOf digests what people have said of a finding. What an agent says, or
// does to its code, is no news to the agent.
func revisionOf(f model.Finding) string {
	said := []string{f.Title, f.Body, f.Verb, string(f.Severity)}
	if f.Suggestion != nil {
		said = append(said, "suggests "+*f.Suggestion)
	}
	for _, reply := range f.LocalReplies {
		if reply.Agent == "" {
			said = append(said, reply.Body)
		}
	}
	for _, answer := range f.Answers() {
		said = append(said, answer.ID)
	}
	// To say that it still applies is to ask again.
	if m := f.Marked; m != nil && m.Status == model.Persists {
		said = append(said, fmt.Sprint(m.Code, m.AgentReplies))
	}
	return shortHash(fmt.Sprintf("%q", said))
}
