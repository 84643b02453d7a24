package provider

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/llm"
)

// thoughtTags enclose a model's thinking, where its server leaves that in the answer.
var thoughtTags = []struct{ open, close string }{
	{"<think>", "</think>"},
	{"[THINK]", "[/THINK]"},
	{"<thinking>", "</thinking>"},
	{"<thought>", "</thought>"},
	{"<seed:think>", "</seed:think>"},
	{"◁think▷", "◁/think▷"},
}

// withoutThought drops the thinking with which an answer begins. Some chat
// templates write the opening tag themselves, so that only the closing one comes.
func withoutThought(text string) string {
	if isJSON(text) {
		return text
	}
	for _, tags := range thoughtTags {
		thought, answer, closed := strings.Cut(text, tags.close)
		opened := strings.HasPrefix(strings.TrimSpace(text), tags.open)
		if opened || (closed && !quotesTag(thought, answer)) {
			return strings.TrimSpace(answer)
		}
	}
	return text
}

// quotesTag tells by the text around a closing tag that the answer only speaks
// of it, in code or within a sentence.
func quotesTag(before, after string) bool {
	if isJSON(after) {
		return false
	}
	inFence := strings.Count(before, "```")%2 == 1
	restOfLine, _, _ := strings.Cut(after, "\n")
	return inFence || strings.TrimSpace(restOfLine) != "" || strings.TrimSpace(after) == ""
}

// isJSON reports whether text is one whole JSON object, fenced or not.
func isJSON(text string) bool {
	bare := strings.TrimSpace(strings.TrimPrefix(strings.Trim(text, "` \t\r\n"), "json"))
	return strings.HasPrefix(bare, "{") && json.Valid([]byte(bare))
}

// ending judges a compatible server's word for why an answer ended. Under a
// word that is not known, only a whole JSON object shows that nothing is missing.
func ending(reason, text string) error {
	reason = strings.ToLower(reason)
	normal := []string{"stop", "tool_calls", "function_call", "eos", "eos_token", "end_turn", "stop_sequence"}
	if slices.Contains(normal, reason) {
		return nil
	}
	abnormal := slices.Contains(slices.Concat(cutReasons, refusalReasons, failureReasons), reason)
	if !abnormal && isJSON(withoutThought(text)) {
		return nil
	}
	return stopped(reason)
}

// pieces splits text as tokenizers do before they merge: no token spans two.
var pieces = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[^\r\n\pL\pN]?\pL+|\pN{1,3}| ?[^\s\pL\pN]+[\r\n]*|\s+`)
})

// leastCutTokens is below any real context. A smaller count is a placeholder.
const leastCutTokens = 256

// readInPart reports whether a server counted fewer tokens than any tokenizer
// makes of the request, which is all that shows of a prompt that it cut to fit.
func readInPart(r llm.Request, counted int) bool {
	const bytesPerToken = 4 // code has fewer
	var sent strings.Builder
	sent.WriteString(r.System)
	for _, m := range r.Messages {
		sent.WriteString(m.Text)
		for _, result := range m.Results {
			sent.WriteString(result.Text)
		}
	}
	withMargin := counted + counted/10
	if counted < leastCutTokens || withMargin >= sent.Len()/bytesPerToken {
		return false
	}
	return len(pieces().FindAllStringIndex(sent.String(), withMargin+1)) > withMargin
}

// isOllamaCutLength knows the lengths to which Ollama cuts a prompt for a
// context that is a power of two: all of it or, from 0.30.11, two or three
// tokens more than half. It catches text too dense for readInPart.
func isOllamaCutLength(tokens int) bool {
	isPowerOfTwo := func(n int) bool { return n >= 2*leastCutTokens && n&(n-1) == 0 }
	return isPowerOfTwo(tokens) || isPowerOfTwo(tokens-2) || isPowerOfTwo(tokens-3)
}
