package review

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gh-grippy/gh-grippy/internal/safetext"
	"github.com/gh-grippy/gh-grippy/model"
)

var builtInChecks = sync.OnceValue(func() []check {
	scripts := []string{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte"}
	const focusBody = "Every other test is skipped while this one is focused, so the suite passes without running them."
	const debugBody = "The program stops here and waits for a debugger."
	focused := func(test func(string, string) string, extensions ...string) check {
		return check{rule: "focused-test", severity: model.Medium, category: "tests", body: focusBody, handwritten: true, extensions: extensions, test: test}
	}
	debugger := func(test func(string, string) string, extensions ...string) check {
		return check{rule: "debugger", severity: model.Medium, category: "correctness", body: debugBody, handwritten: true, extensions: extensions, test: test}
	}
	const focusTitle, debugTitle = "Focused test", "Debugger statement"
	return []check{
		{
			rule: "conflict-marker", severity: model.High, category: "correctness", test: conflictMarker, closes: ">",
			body: "A merge was left unfinished here. Settle the conflict and remove all of its markers.",
		},
		{
			rule: "private-key", severity: model.Critical, category: "security", sensitive: true, test: privateKey,
			body: "Anyone who can read the repository can use this key. Remove it and replace it, since history keeps a copy.",
		},
		{
			rule: "token", severity: model.Critical, category: "security", sensitive: true, test: token,
			body: "Anyone who can read the repository can use this credential. Remove it and revoke it, since history keeps a copy.",
		},
		{
			rule: "bidi-control", severity: model.High, category: "security", test: bidiControl,
			body: "This invisible character reorders the text around it, so the code may not do what it appears to. Remove it, or write it as an escape.",
		},
		focused(statement(focusTitle, `^(?:(?:describe|it|test|context|suite)(?:\.\w+)*\.only[(.]|f(?:describe|it)\(["'\x60])`, ".only", "fit(", "fdescribe("), scripts...),
		focused(statement(focusTitle, `^(?:var _ = )?F(?:Describe|Context|It|When|Entry)\("`, "F"), ".go"),
		focused(statement(focusTitle, `^f(?:describe|context|it)[ (]["']`, "fit", "fdescribe", "fcontext"), ".rb"),
		debugger(statement(debugTitle, `^(?:if \(.*\) )?debugger;?\s*(?://.*)?$`, "debugger"), scripts...),
		debugger(statement(debugTitle, `^(?:import \w+; *)?(?:breakpoint\(\)|(?:i?pdb|pudb)\.set_trace\(\))`, "breakpoint", "set_trace"), ".py"),
		debugger(statement(debugTitle, `^(?:binding\.(?:pry|irb)|byebug)\s*$`, "binding.", "byebug"), ".rb"),
		debugger(statement(debugTitle, `^runtime\.Breakpoint\(\)`, "Breakpoint"), ".go"),
	}
})

// statement matches a pattern against a whole, trimmed line, which keeps it out
// of comments and strings. The hints spare most lines the pattern.
func statement(title, pattern string, hints ...string) func(line, next string) string {
	compiled := regexp.MustCompile(pattern)
	return func(line, _ string) string {
		line = line[:min(len(line), longestLine)]
		hinted := slices.ContainsFunc(hints, func(hint string) bool { return strings.Contains(line, hint) })
		if hinted && compiled.MatchString(strings.TrimSpace(line)) {
			return title
		}
		return ""
	}
}

// conflictMarker passes over "=======", which also underlines headings.
func conflictMarker(line, _ string) string {
	const usualSize = 7
	if !strings.HasPrefix(line, "<<<<<<<") && !strings.HasPrefix(line, ">>>>>>>") {
		return ""
	}
	marker, label, _ := strings.Cut(strings.TrimRight(line, " \r"), " ")
	if strings.Trim(marker, line[:1]) != "" {
		return ""
	}
	// Git writes longer ones for conflict-marker-size and for a conflict within a
	// conflict, always with a label. A ruler has none, and a banner ends as it began.
	labelled := label != "" && !strings.HasSuffix(label, "<<") && !strings.HasSuffix(label, ">>")
	if len(marker) == usualSize || labelled {
		return "Merge conflict marker"
	}
	return ""
}

func privateKey(line, next string) string {
	before, after, found := strings.Cut(line, "PRIVATE KEY")
	if !found || !strings.Contains(before, "-----BEGIN ") {
		return ""
	}
	// Code that merely names the header goes on with something else than a key.
	_, after, _ = strings.Cut(after, "-----")
	if strings.TrimSpace(after) == "" || startsKey(after) || startsKey(next) {
		return "Private key in the code"
	}
	return ""
}

func startsKey(text string) bool {
	const padding, shortestRow = " \t\r\"'`+,", 24
	text = strings.TrimLeft(strings.NewReplacer(`\n`, " ", `\r`, " ").Replace(text), padding)
	rest := strings.TrimLeft(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
	return len(text)-len(rest) >= shortestRow && strings.ContainsAny(text[:len(text)-len(rest)], "0123456789")
}

func token(line, _ string) string {
	if kind, found := safetext.FindToken(line); found {
		return kind + " in the code"
	}
	return ""
}

// sumOfSecret digests the long words on the first line or, since a key's header
// has none, on the rows below it. Renaming a variable mostly leaves it the same.
func sumOfSecret(lines []model.Line) string {
	const shortestSecret, keyRows = 16, 5
	sum := sha256.New()
	for i, line := range lines[:min(len(lines), 1+keyRows)] {
		words := strings.FieldsFunc(line.Text, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-+/", r)
		})
		words = slices.DeleteFunc(words, func(word string) bool { return len(word) < shortestSecret || !line.Added() })
		sum.Write([]byte(strings.Join(words, " ")))
		if i == 0 && len(words) > 0 {
			break
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

// bidiControl reports the embeddings, overrides and isolates. The two plain
// marks reorder nothing, and right-to-left prose needs them.
func bidiControl(line, _ string) string {
	const leadByte = 0xE2
	if strings.IndexByte(line, leadByte) < 0 {
		return ""
	}
	for _, r := range line {
		embedsOrOverrides := r >= 0x202A && r <= 0x202E
		isolates := r >= 0x2066 && r <= 0x2069
		if embedsOrOverrides || isolates {
			return fmt.Sprintf("Bidirectional control character U+%04X", r)
		}
	}
	return ""
}
