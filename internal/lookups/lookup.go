package lookups

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// maxLookupTokens bounds what one lookup gives.
const maxLookupTokens = 3000

// Arguments are those of any tool.
type Arguments struct {
	Name   string `json:"name,omitempty"`
	Path   string `json:"path,omitempty"`
	Line   int    `json:"line,omitempty"`
	Word   string `json:"word,omitempty"`
	Commit string `json:"commit,omitempty"`
	Why    string `json:"why,omitempty"`
}

// A Lookup is one use of a tool, by a model or on its behalf. Its JSON form is
// what the cache of reviews keeps.
type Lookup struct {
	Tool      string    `json:"tool"`
	Arguments Arguments `json:"arguments"`
	// Digest is of the text without line numbers, and is kept in its place.
	Digest string `json:"digest"`
	Text   string `json:"-"`
	// Lines is the length of an excerpt, which we chose and no tool gave.
	Lines int `json:"lines,omitempty"`
	rows  []placedRow
}

// LookUp runs one of the Tools. What goes wrong is told in the text.
func (c *Code) LookUp(ctx context.Context, tool string, args Arguments) Lookup {
	text := Clip(c.runTool(ctx, tool, args), maxLookupTokens)
	sum := sha256.Sum256([]byte(WithoutNumbers(text) + "\x00"))
	return Lookup{Tool: tool, Arguments: args, Digest: hex.EncodeToString(sum[:]), Text: text}
}

// Repeat runs cached lookups again, which gives them back their texts, and
// reports whether a model would read the same as before.
func (c *Code) Repeat(ctx context.Context, cached []Lookup) (same bool) {
	for i, old := range cached {
		if old.Lines > 0 {
			cached[i] = c.findAgain(ctx, old)
		} else {
			cached[i] = c.LookUp(ctx, old.Tool, old.Arguments)
		}
		if cached[i].Digest != old.Digest {
			return false
		}
	}
	return true
}

// Describe says what was looked up, as in "definition of charge in pay.go".
func (l Lookup) Describe() string {
	args := l.Arguments
	switch l.Tool {
	case ReadTool:
		return fmt.Sprintf("%s from line %d", args.Path, max(args.Line, 1))
	case citedPlace:
		return fmt.Sprintf("%s:%d", args.Path, args.Line)
	case SearchTool:
		return "search for " + args.Word
	case CommitTool:
		return "commit " + args.Commit
	}
	what := strings.ReplaceAll(l.Tool, "_", " ") + " of " + args.Name
	if args.Path != "" {
		what += " in " + args.Path
	}
	return what
}
