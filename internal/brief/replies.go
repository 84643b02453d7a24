package brief

import "github.com/gh-grippy/gh-grippy/model"

// A Reply is a message between the user and an agent about an item.
type Reply struct {
	// Agent is nil for the user.
	Agent *string `json:"agent"`
	Text  string  `json:"text"`
	// Claim is set when the agent said that the item is done.
	Claim bool `json:"claim"`
}

func repliesOf(f model.Finding) []Reply {
	var replies []Reply
	for _, local := range f.LocalReplies {
		reply := Reply{Text: local.Body, Claim: local.Claim}
		if local.Agent != "" {
			reply.Agent = &local.Agent
		}
		replies = append(replies, reply)
	}
	return replies
}

// awaitsAnswer reports whether the user had the last word, other than in closing a finding.
func awaitsAnswer(f model.Finding) bool {
	if len(f.LocalReplies) == 0 {
		return false
	}
	last := f.LocalReplies[len(f.LocalReplies)-1]
	return last.Agent == "" && (f.Open() || last.CreatedAt.After(f.TouchedAt))
}
