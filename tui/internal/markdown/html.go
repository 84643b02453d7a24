package markdown

import (
	"cmp"
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
)

// Only the tags that GitHub draws are known, and only in one letter case, so
// that Vec<String>, Option<Table> and List<A> stay as they were written.
const (
	inlineTags = "a|b|i|p|q|s|br|code|del|em|g-emoji|img|ins|kbd|picture|samp|source|span|strike|strong|sub|sup|td|th|tt|var"
	blockTags  = "blockquote|dd|details|div|dl|dt|h[1-6]|hr|li|ol|summary|table|tbody|tfoot|thead|tr|ul"
	attributes = `(?:\s+[\w:-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))?)*\s*/?>`
	// code is a fenced block or a span, in which nothing is markup.
	code = "(?ms:^ *(?:```.*?^ *```|~~~.*?^ *~~~))|``[^\n]+?``|`[^`\n]+`"
)

var (
	markup = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(strings.Join([]string{
			code, `\\<`, `(?s:<!--.*?-->)`,
			`(?s:<(?:pre|PRE)` + attributes + `.*?</(?:pre|PRE)>)`,
			`<a` + attributes + `[^<\n\x60]+</a>`,
			`(?m:^[ \t]*)?</?(?:` + blockTags + `|` + strings.ToUpper(blockTags) + `)` + attributes,
			`(?m:^[ \t]*)?</?(?:` + inlineTags + `|BR|CODE|IMG)` + attributes,
		}, "|"))
	})
	anyTag    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`</?(?i:pre|` + inlineTags + `)` + attributes) })
	tagName   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[ \t]*<(/?[\w-]+)`) })
	attribute = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\w:-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s"'<>]+)`) })
)

// FromHTML turns the HTML in Markdown, as bots write it, into Markdown.
func FromHTML(text string) string {
	if !strings.Contains(text, "<") {
		return text
	}
	return markup().ReplaceAllStringFunc(text, func(token string) string {
		if strings.HasPrefix(token, "<!--") {
			return ""
		}
		name := tagName().FindStringSubmatch(token)
		if name == nil {
			return token
		}
		return fromTag(strings.ToLower(name[1]), token)
	})
}

func fromTag(name, token string) string {
	switch name {
	case "pre":
		inside := anyTag().ReplaceAllStringFunc(token, func(tag string) string {
			if strings.HasPrefix(tag, "<br") {
				return "\n"
			}
			return ""
		})
		inside = strings.Trim(safetext.Block(html.UnescapeString(inside)), "\n")
		return "\n" + safetext.Fenced("", expandTabs(inside)) + "\n"
	case "a":
		if label, isWhole := strings.CutSuffix(token, "</a>"); isWhole {
			return link(label[strings.LastIndexByte(label, '>')+1:], valueOf(token, "href"))
		}
	case "img":
		return "[" + cmp.Or(valueOf(token, "alt"), "image") + "]"
	case "br", "/td", "/th":
		return " "
	case "li":
		return "\n- "
	case "/summary", "/tr", "/p", "/dt", "/dd", "hr", "/h1", "/h2", "/h3", "/h4", "/h5", "/h6":
		return "\n"
	}
	return ""
}

// link shows where a link leads, as a Markdown link does.
func link(label, address string) string {
	if address == "" || address == label {
		return label
	}
	return "[" + label + "](" + strings.NewReplacer(" ", "%20", ")", "%29").Replace(address) + ")"
}

func valueOf(tag, name string) string {
	for _, pair := range attribute().FindAllStringSubmatch(tag, -1) {
		if strings.EqualFold(pair[1], name) {
			return strings.Join(strings.Fields(strings.Trim(pair[2], `"'`)), " ")
		}
	}
	return ""
}
