package safetext

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Mask is what MaskSecrets puts in a secret's place.
const Mask = "[secret]"

// A tokenShape is a credential that its issuer made easy to recognise.
type tokenShape struct {
	name string
	// hint is in every match, and far cheaper to look for than the pattern.
	hint    string
	pattern *regexp.Regexp
}

var tokenShapes = sync.OnceValue(func() []tokenShape {
	shape := func(name, hint, pattern string) tokenShape {
		// An escape such as \n or %20 ends in a word's character, yet parts words.
		return tokenShape{name, hint, regexp.MustCompile(`(\b|_|\\[nrt]|%[0-9A-F]{2})(?:` + pattern + `)`)}
	}
	return []tokenShape{
		shape("GitHub token", "gh", `gh[pousr]_[A-Za-z0-9]{36,}`),
		shape("GitHub token", "github_pat_", `github_pat_\w{50,}`),
		shape("GitLab token", "glpat-", `glpat-[\w-]{20,}`),
		shape("AWS access key", "IA", `A[KS]IA[A-Z0-9]{16}\b`),
		shape("Slack token", "xox", `xox[abprs]-\d{8,}-[A-Za-z0-9-]{16,}`),
		shape("Slack webhook", "hooks.slack.com", `hooks\.slack\.com/services/T\w+/B\w+/\w{20,}`),
		shape("Stripe key", "k_live_", `[rs]k_live_[A-Za-z0-9]{20,}`),
		shape("Google API key", "AIza", `AIza[\w-]{35}`),
		shape("Anthropic key", "sk-ant-", `sk-ant-[a-z]+\d\d-[\w-]{32,}`),
		shape("OpenAI key", "sk-", `sk-(?:proj|svcacct|admin)-[\w-]{40,}|sk-[A-Za-z0-9]{48}\b`),
		shape("npm token", "npm_", `npm_[A-Za-z0-9]{36}\b`),
		shape("PyPI token", "pypi-AgE", `pypi-AgE[\w-]{50,}`),
		shape("Hugging Face token", "hf_", `hf_[A-Za-z]{34}\b`),
		shape("SendGrid key", "SG.", `SG\.[\w-]{22}\.[\w-]{43}`),
	}
})

// FindToken names the kind of well-known credential that text holds, if any.
// A placeholder, which ends in a row of x's or, as in AWS's manuals, in EXAMPLE, is none.
func FindToken(text string) (kind string, found bool) {
	if !hasLongWord(text) {
		return "", false
	}
	for _, shape := range tokenShapes() {
		if !strings.Contains(text, shape.hint) {
			continue
		}
		for _, match := range shape.pattern.FindAllString(text, -1) {
			placeholder := strings.HasSuffix(strings.ToLower(match), "xxxxxxxxxxxx") || strings.HasSuffix(match, "EXAMPLE")
			if !placeholder {
				return shape.name, true
			}
		}
	}
	return "", false
}

// hasLongWord rules out nearly every line of code in one pass.
func hasLongWord(text string) bool {
	const shortestToken = 20
	run := 0
	for i := range len(text) {
		if !isTokenByte(text[i]) {
			run = 0
			continue
		}
		run++
		if run == shortestToken {
			return true
		}
	}
	return false
}

func isTokenByte(c byte) bool {
	lower := c | 0x20
	switch {
	case 'a' <= lower && lower <= 'z', '0' <= c && c <= '9':
		return true
	}
	return c == '_' || c == '-'
}

// likelySecrets are too doubtful to report, but not too doubtful to hide. Each
// pattern's first group is what stays in front of the mask, its second what
// stays behind.
var likelySecrets = sync.OnceValue(func() []*regexp.Regexp {
	const name = `(?:password|passwd|secret|token|api[_-]?key|access[_-]?key|private[_-]?key)`
	const unquoted = `[\w+/=!@#%^-]`
	return []*regexp.Regexp{
		regexp.MustCompile(`()\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}()`),
		regexp.MustCompile(`(\b(?:Bearer|Basic) )[\w.~+/-]{24,}=*()`),
		regexp.MustCompile(`(?i)(` + name + `(?:[_-]?key)?["']?[ \t]*(?::=|=>|[:=])[ \t]*["'])[^\s"'$<{][^\s"']{7,}(["'])`),
		regexp.MustCompile(`(?m)(` + strings.ToUpper(name) + `(?:_KEY)?=|(?i:aws_secret_access_key) = )[\w+/=!@#%^&*-]{8,}(\r?$)`),
		// Without quotes, only a digit tells a value from a type or a variable.
		regexp.MustCompile(`(?im)(` + name + `(?:[_-]?key)?(?:: | ?= ?))(?:` + unquoted + `{7,}\d` + unquoted + `*|` + unquoted + `*\d` + unquoted + `{5,})([ \t]*\r?$)`),
	}
})

var (
	urlPassword = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(://[^\s:/@]*:)[^\s/@$<{]{3,}@`) })

	keyBlock = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----)(.*?)(-----END |\z)`)
	})
	keyPiece = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[A-Za-z0-9+/]{2,}={1,2}|[A-Za-z0-9+/]{8,}`)
	})
	// keyRow is a full row of a key, as seen when a hunk shows neither end of it.
	keyRow = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\s"'\\]{60,}`) })
)

// MaskTokens hides only what is surely a credential: a well-known token, or the
// password in a URL.
func MaskTokens(text string) string {
	for _, shape := range tokenShapes() {
		if strings.Contains(text, shape.hint) {
			text = shape.pattern.ReplaceAllString(text, "${1}"+Mask)
		}
	}
	return urlPassword().ReplaceAllString(text, "${1}"+Mask+"@")
}

// MaskSecrets replaces tokens, private keys and passwords in text with Mask.
// It errs towards hiding too much, and never changes the number of lines. Call
// it before text is quoted or cut, which can disguise a secret.
func MaskSecrets(text string) string {
	text = keyBlock().ReplaceAllStringFunc(MaskTokens(text), maskKeyBlock)
	text = keyRow().ReplaceAllStringFunc(text, func(word string) string {
		if looksRandom(word) {
			return Mask
		}
		return word
	})
	for _, pattern := range likelySecrets() {
		text = pattern.ReplaceAllString(text, "${1}"+Mask+"${2}")
	}
	return text
}

func maskKeyBlock(block string) string {
	parts := keyBlock().FindStringSubmatch(block)
	begin := parts[1]
	body := parts[2]
	end := parts[3]
	isKey := func(piece string) bool { return len(piece) >= 20 && looksRandom(piece) }
	// With no end, or no key before it, this is mere code that names the header.
	whole := end != "" && slices.ContainsFunc(keyPiece().FindAllString(body, -1), isKey)
	return begin + keyPiece().ReplaceAllStringFunc(body, func(piece string) string {
		if whole || isKey(piece) {
			return Mask
		}
		return piece
	}) + end
}

// looksRandom tells base64 from a hash, a path or a long name.
func looksRandom(word string) bool {
	if keyPiece().FindString(word) != word {
		return false
	}
	mixedCase := strings.ContainsFunc(word, unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsLower)
	return mixedCase && strings.ContainsFunc(word, unicode.IsDigit)
}
