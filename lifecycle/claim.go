package lifecycle

import (
	"slices"

	"github.com/gh-grippy/gh-grippy/model"
)

// Claim returns an agent's word that a finding is dealt with, until the user or
// the evidence has said something since.
func Claim(f model.Finding) (claim model.LocalReply, stands bool) {
	for i, reply := range slices.Backward(agentReplies(f)) {
		if reply.Claim {
			return reply, !heard(f.Marked, i+1) && !heard(f.Checked, i+1)
		}
	}
	return model.LocalReply{}, false
}

func claimed(f model.Finding) bool {
	_, stands := Claim(f)
	return stands
}

func claimEvidence(f model.Finding) string {
	claim, _ := Claim(f)
	return claim.Agent + " says that it is fixed, and nothing has checked it since."
}

// userDecides reports whether the user's mark stands. A later claim can put an
// open finding in doubt, and never reopens a closed one.
func userDecides(f model.Finding) bool {
	answered := claimed(f) || unreadExplanation(f)
	return onCurrentCode(f, f.Marked) && (f.Marked.Status.Closed() || !answered)
}

// heard reports whether a judgement came after so many of the agents' replies.
func heard(j *model.Judgement, replies int) bool { return j != nil && j.AgentReplies >= replies }

func agentReplies(f model.Finding) []model.LocalReply {
	return slices.DeleteFunc(slices.Clone(f.LocalReplies), func(r model.LocalReply) bool { return r.Agent == "" })
}
