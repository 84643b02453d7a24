package git

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
)

// A Pattern matches any of some texts, each taken literally and within one line.
type Pattern struct {
	Texts []string
	// WholeWords passes over a text that is part of a longer word.
	WholeWords bool
	IgnoreCase bool
}

// MayMatch reports whether content holds one of the texts, as a word or not.
func (p Pattern) MayMatch(content string) bool {
	if p.IgnoreCase {
		content = strings.ToLower(content)
	}
	return slices.ContainsFunc(p.Texts, func(text string) bool {
		if p.IgnoreCase {
			text = strings.ToLower(text)
		}
		return strings.Contains(content, text)
	})
}

// Search gives the text files that hold a pattern, in git's order, as it finds
// them. It stops at the first error from found.
func (t *Tree) Search(ctx context.Context, pattern Pattern, found func(path string) error) error {
	texts := slices.DeleteFunc(slices.Clone(pattern.Texts), func(text string) bool {
		return text == "" || strings.ContainsAny(text, "\r\n\x00")
	})
	if len(texts) == 0 {
		return nil
	}
	if t.place == inWorktree {
		found = t.onlyAsStored(ctx, pattern, found)
	}
	var options []string
	if pattern.WholeWords {
		options = append(options, "--word-regexp")
	}
	if pattern.IgnoreCase {
		options = append(options, "--ignore-case")
	}
	if len(texts) > 1 {
		// git goes through a file once for each fixed string, and once for a whole
		// expression. It refuses this one if it is very long, or git lacks PCRE.
		started := false
		err := t.grep(ctx, append(options, "--perl-regexp"), anyOf(texts), func(path string) error {
			started = true
			return found(path)
		})
		if err == nil || started {
			return err
		}
	}
	return t.grep(ctx, append(options, "--fixed-strings"), strings.Join(texts, "\n"), found)
}

// onlyAsStored passes over a file that holds a pattern on disk, but not after its
// clean filter.
func (t *Tree) onlyAsStored(ctx context.Context, pattern Pattern, found func(path string) error) func(path string) error {
	return func(path string) error {
		converts, err := t.cleaner.converts(ctx, path)
		if err != nil {
			return err
		}
		if converts {
			content, _ := t.Read(ctx, path) // what cannot be read holds nothing
			if !pattern.MayMatch(string(content)) {
				return nil
			}
		}
		return found(path)
	}
}

// anyOf puts longer texts first, or a text's prefix would match in its place
// and then be refused as part of a word.
func anyOf(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quotePattern(text)
	}
	slices.SortFunc(quoted, func(a, b string) int { return len(b) - len(a) })
	return strings.Join(quoted, "|")
}

// quotePattern is regexp.QuoteMeta, whose import would cost package headstart its lead.
func quotePattern(text string) string {
	var quoted strings.Builder
	for _, c := range []byte(text) {
		if strings.IndexByte(`\.+*?()|[]{}^$`, c) >= 0 {
			quoted.WriteByte('\\')
		}
		quoted.WriteByte(c)
	}
	return quoted.String()
}

func (t *Tree) grep(ctx context.Context, options []string, patterns string, found func(path string) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	args := append([]string{"grep", "--null", "--files-with-matches", "-I", "--no-color", "--no-textconv",
		"--no-recurse-submodules", "-f", "-"}, options...)
	prefix := ""
	switch t.place {
	case inCommit:
		tree := t.repo.treeOf(t.commit)
		args = append(args, tree)
		prefix = tree + ":"
	case inIndex:
		args = append(args, "--cached")
	}
	p, err := t.repo.start(append(args, "--")...)
	if err != nil {
		return err
	}
	defer p.stop()
	defer context.AfterFunc(ctx, p.kill)()
	// If git has ended already, waiting for it says why.
	_, _ = io.WriteString(p.in, patterns+"\n")
	_ = p.in.Close()
	for {
		path, err := p.out.ReadString(0)
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = found(strings.TrimPrefix(strings.TrimSuffix(path, "\x00"), prefix))
		}
		if err != nil {
			return err
		}
	}
	if err := p.wait(); ctx.Err() == nil && !exitedWithOne(err) {
		return err
	}
	return ctx.Err()
}
