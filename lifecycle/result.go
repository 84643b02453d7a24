package lifecycle

import (
	"fmt"
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

// The verbs whose result is not a change to the finding's own code.
const (
	testVerb    = "test"
	explainVerb = "explain"
	removeVerb  = "remove"
)

// AsksForTest reports whether a test, in any file, is what closes a finding.
func AsksForTest(f model.Finding) bool { return f.Verb == testVerb }

// Explanation is the reply that may close a finding that asks for one. A posted
// finding has none, since what closes it is said on its thread.
func Explanation(f model.Finding) (reply model.LocalReply, given bool) {
	if f.Verb != explainVerb || f.Posted() || len(f.LocalReplies) == 0 {
		return reply, false
	}
	reply = f.LocalReplies[len(f.LocalReplies)-1]
	return reply, reply.Agent != "" && strings.TrimSpace(reply.Body) != ""
}

func unreadExplanation(f model.Finding) bool {
	_, given := Explanation(f)
	replies := len(agentReplies(f))
	return given && !heard(f.Marked, replies) && !heard(f.Checked, replies)
}

func lastAgentReply(f model.Finding) model.LocalReply {
	replies := agentReplies(f)
	return replies[len(replies)-1]
}

// mayHaveTest reports whether any file has changed since a test was last missed.
func mayHaveTest(f model.Finding) bool {
	return AsksForTest(f) && f.Verified.Snapshot != f.Anchor.Snapshot
}

// mayBeDoneElsewhere reports whether a finding can be dealt with although its own
// code is as it was when it was last found to hold. A check's or a linter's cannot.
func mayBeDoneElsewhere(f model.Finding) bool {
	fromTool := f.Source == model.FromCheck || f.Source == model.FromImport
	hasResult := mayHaveTest(f) || unreadExplanation(f) || claimed(f)
	return hasResult && !fromTool
}

// explained gives the evidence for closing a finding, if a quote is from its Explanation.
func explained(f model.Finding, quote string) (evidence string, ok bool) {
	reply, given := Explanation(f)
	plain := func(text string) string { return strings.Join(strings.Fields(strings.ReplaceAll(text, "`", "")), " ") }
	quote = plain(quote)
	if !given || letters(quote) == 0 || !strings.Contains(plain(reply.Body), quote) {
		return "", false
	}
	const longest = 200
	return fmt.Sprintf("A re-check found it answered by %s: %.*s", reply.Agent, longest, safetext.MaskSecrets(quote)), true
}

func asksToDelete(f model.Finding) bool {
	asks := f.Verb == removeVerb || (f.Suggestion != nil && *f.Suggestion == "")
	return asks && f.Anchor.Side == model.Right && f.Anchor.Line > 0
}
