package review

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// namesMask matches words about the mask, or about the list that it looks like.
var namesMask = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\[secret\]|[\x60'"]secret[\x60'"]|placeholder|redact|\bmasked\b`)
})

// aboutMask reports whether a finding on code is about the mask that the model
// saw in place of a value, and so about nothing that the author wrote.
func (e *Engine) aboutMask(c chunk, r rawFinding, code string) bool {
	if e.info.Local || !namesMask().MatchString(r.Title+"\n"+r.Body) {
		return false
	}
	shown := c.section(false)
	if strings.Count(safetext.MaskSecrets(shown), safetext.Mask) == strings.Count(shown, safetext.Mask) {
		return false
	}
	// A credential in the code is worth the finding, whatever the model calls it.
	hidesLiteral := safetext.MaskTokens(code) != code || strings.Contains(strings.ReplaceAll(safetext.MaskSecrets(code), "'", `"`), `"`+safetext.Mask)
	return !hidesLiteral || keyword(r.Category) != "security"
}
