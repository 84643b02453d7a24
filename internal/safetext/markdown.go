package safetext

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Markdown makes a model's or a tool's text safe to post. Emphasis, lists and
// code survive. The result holds no HTML, link, image, mention, issue reference
// or suggestion, and leaves nothing open. Applying it twice changes nothing.
func Markdown(text string) string {
	text = strings.TrimSpace(Block(text))
	inTable := markdownSyntax().tableRule.MatchString(text)
	var out []string
	for _, part := range splitFences(text) {
		if part.fence == "" {
			out = append(out, escapeLine(part.lines[0], inTable))
			continue
		}
		// At the margin a fence is a fence whatever list or quote came before.
		out = append(out, Fenced(plainLanguage(part.info), part.code()))
	}
	return strings.Join(out, "\n")
}

// MarkdownLine is Markdown for text that must stay within one line, which the
// caller begins.
func MarkdownLine(text string) string {
	return escapeLine(Line(strings.Join(strings.Fields(text), " ")), false)
}

// CodeSpan shows any text as inline code.
func CodeSpan(text string) string {
	text = Line(text)
	ticks := strings.Repeat("`", longestTicks(text)+1)
	if text == "" || strings.HasPrefix(text, "`") || strings.HasSuffix(text, "`") {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// Fenced puts code in a fence that is longer than any inside it.
func Fenced(info, code string) string {
	fence := strings.Repeat("`", max(3, longestTicks(code)+1))
	if code != "" && !strings.HasSuffix(code, "\n") {
		code += "\n"
	}
	return fence + info + "\n" + code + fence
}

// CloseFence ends a code block that the text leaves open, so that what follows
// it is not taken for code. Any other text comes back as it is.
func CloseFence(text string) string {
	parts := splitFences(text)
	if last := parts[len(parts)-1]; last.fence != "" && !last.closed {
		return text + "\n" + last.indent + last.fence
	}
	return text
}

type syntax struct{ fence, tableRule, markup, language *regexp.Regexp }

var markdownSyntax = sync.OnceValue(func() syntax {
	// What may precede a match is bounded, or one long word would be read many times.
	const (
		address   = `(?:[a-z]{1,10}://|www\.)(?:[^\s<>\x60\\|]*[^\s<>\x60\\|.,;:!?)'"*])?`
		mention   = `(?:[a-z0-9][\w.+-]{0,40})?@[\w.-]*[a-z0-9](?:[\w/-]*[a-z0-9])?`
		reference = `(?:[a-z0-9][\w./-]{0,60})?[#!]\d+|gh-\d+`
		escapable = `\\[[:punct:]]|\\$|<|\]\(|\]:|!\[|&#?\w+;|~~~+`
	)
	return syntax{
		fence:     regexp.MustCompile("^([ \t]*)(?:(```+)([^`]*)|(~~~+)(.*))$"),
		tableRule: regexp.MustCompile(`(?m)^[\s>|:-]*-[\s|:-]*$`),
		markup:    regexp.MustCompile(`(?i)(` + address + `|` + mention + `|` + reference + `)|` + escapable + "|`+"),
		language:  regexp.MustCompile(`^[a-z0-9+-]+`),
	}
})

// A part is one line of prose, or the lines inside one code fence.
type part struct {
	lines               []string
	indent, fence, info string
	closed              bool
}

func (p part) code() string {
	var code strings.Builder
	for _, line := range p.lines {
		code.WriteString(strings.TrimPrefix(line, p.indent) + "\n")
	}
	return code.String()
}

func splitFences(text string) []part {
	var parts []part
	var open *part
	for line := range strings.SplitSeq(text, "\n") {
		var found part
		if m := markdownSyntax().fence.FindStringSubmatch(line); m != nil {
			found = part{indent: m[1], fence: m[2] + m[4], info: strings.TrimSpace(m[3] + m[5])}
		}
		switch {
		case open != nil && found.info == "" && strings.HasPrefix(found.fence, open.fence):
			open.closed = true
			open = nil
		case open != nil:
			open.lines = append(open.lines, line)
		case found.fence != "":
			parts = append(parts, found)
			open = &parts[len(parts)-1]
		default:
			parts = append(parts, part{lines: []string{line}})
		}
	}
	return parts
}

// plainLanguage keeps a fence's language, unless a host would act on the block.
func plainLanguage(info string) string {
	language := markdownSyntax().language.FindString(strings.ToLower(info))
	acts := func(name string) bool { return strings.HasPrefix(language, name) }
	if slices.ContainsFunc([]string{"suggestion", "mermaid", "math", "geojson", "topojson", "stl", "plantuml", "glql"}, acts) {
		return ""
	}
	return language
}

func escapeLine(line string, inTable bool) string {
	var out strings.Builder
	afterSpan := false
	writeSpan := func(span string) {
		// Two runs of backticks side by side would read as one, and a backtick
		// within a word can be taken for part of an e-mail address.
		_, domain, _ := strings.Cut(span, "@")
		inWord := out.Len() > 0 && !strings.HasSuffix(out.String(), " ")
		if afterSpan || (inWord && strings.Contains(domain, ".")) {
			out.WriteByte(' ')
		}
		out.WriteString(span)
		afterSpan = true
	}
	write := func(text string) {
		out.WriteString(text)
		afterSpan = afterSpan && text == ""
	}
	for {
		at := markdownSyntax().markup.FindStringSubmatchIndex(line)
		if at == nil {
			write(line)
			return out.String()
		}
		write(line[:at[0]])
		isLink := at[2] >= 0 // an address, a mention or a reference
		backslashes := at[0] - len(strings.TrimRight(line[:at[0]], `\`))
		if isLink && backslashes%2 == 1 {
			write(`\`) // or the backslash before it would escape the span's backtick
		}
		token := line[at[0]:at[1]]
		rest := line[at[0]:]
		line = line[at[1]:]
		switch {
		case isLink:
			writeSpan(CodeSpan(token))
		case token[0] != '`':
			escaped, used := escape(token)
			write(escaped)
			line = rest[used:]
		default:
			// In a table a bar ends the cell, and the code span with it.
			if end := closingTicks(line, token); end >= 0 && (!inTable || !strings.Contains(line[:end], "|")) {
				writeSpan(token + line[:end] + token)
				line = line[end+len(token):]
			} else {
				write(strings.Repeat("\\`", len(token)))
			}
		}
	}
}

// escape neutralises the start of a token, and says how many of its bytes it used.
func escape(token string) (escaped string, used int) {
	switch token[0] {
	case '\\':
		if len(token) == 2 && strings.ContainsAny(token[1:], "\\`<([:&~") {
			return token, 2
		}
		return `\\`, 1 // otherwise "GH\-1" would render as a reference
	case ']', '!':
		return token[:1] + `\` + token[1:], 2
	case '~':
		return strings.Repeat(`\~`, len(token)), len(token)
	}
	return `\` + token[:1], 1
}

// closingTicks finds the next run of exactly these backticks, or returns -1.
func closingTicks(text, ticks string) int {
	for at := 0; ; {
		next := strings.Index(text[at:], ticks)
		if next < 0 {
			return -1
		}
		start := at + next
		at = len(text) - len(strings.TrimLeft(text[start:], "`"))
		if at-start == len(ticks) {
			return start
		}
	}
}

func longestTicks(text string) int {
	longest := 0
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	return longest
}
