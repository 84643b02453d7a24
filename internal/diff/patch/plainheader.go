package patch

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/diff"
	"github.com/gh-grippy/gh-grippy/model"
)

const devNull = "/dev/null"

// A label is a "---" or "+++" line: a name, then perhaps a date or a revision.
type label struct{ name, stamp string }

var (
	// A terminal turns the tab before a stamp into spaces.
	spacedStamp = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(` +(\d{4}-\d\d-\d\d \d\d:\d\d.*|(\w{3} ){2}[ \d]\d \d\d:\d\d.*|\((revision \d+|nonexistent|working copy)\))$`)
	})
	// The Unix epoch falls on one of two days, depending on the time zone.
	absentStamp = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(1970-01-01|1969-12-31) |(Jan [ 0]1|Dec 31) \S+ (1970|1969)|\((nonexistent|revision 0)\)`)
	})
)

// labels reads a "---" line and the "+++" line after it.
func (p *parser) labels() (before, after label) {
	read := func() label {
		defer p.Advance()
		name, stamp, tabbed := strings.Cut(p.Line[len("--- "):], "\t")
		if !tabbed && strings.Contains(name, " ") {
			stamp = spacedStamp().FindString(name)
			name = strings.TrimRight(strings.TrimSuffix(name, stamp), " ")
		}
		return label{diff.Unquote(name), strings.TrimSpace(stamp)}
	}
	return read(), read()
}

// absent reports whether a side does not exist. A date says so only of a side
// with no lines, since some systems date every file at the epoch.
func (l label) absent(lines int) bool {
	return l.name == devNull || (lines == 0 && absentStamp().MatchString(l.stamp))
}

func statusOf(oldAbsent, newAbsent bool) model.FileStatus {
	switch {
	case oldAbsent:
		return model.Added
	case newAbsent:
		return model.Deleted
	}
	return model.Modified
}

// plainSection reads a file whose only header is "---" and "+++".
func (p *parser) plainSection(s *section) error {
	before, after := p.labels()
	if err := p.hunks(s); err != nil {
		return err
	}
	first := s.Hunks[0]
	s.Status = statusOf(before.absent(first.OldStart), after.absent(first.NewStart))
	s.Path = plainPath(before.name, after.name, p.afterCommand)
	return nil
}

// plainPath is the new side's name, less a prefix or the folder compared.
func plainPath(before, after string, comparedFolders bool) string {
	shared := sharedTail(before, after)
	twoNames := before != devNull && before != after
	switch {
	case after == devNull:
		after = strings.TrimPrefix(before, "a/")
	case comparedFolders && twoNames && shared != "":
		after = shared
	case before == devNull || strings.HasPrefix(before, "a/"):
		after = strings.TrimPrefix(after, "b/")
	}
	return strings.TrimPrefix(after, "./")
}

// sharedTail is the longest path that both names have below some folder.
func sharedTail(a, b string) string {
	tail := ""
	for n := 1; n <= min(len(a), len(b)) && a[len(a)-n] == b[len(b)-n]; n++ {
		if b[len(b)-n] == '/' {
			tail = b[len(b)-n+1:]
		}
	}
	return tail
}

// binarySection reads the one line by which GNU diff, Mercurial or Subversion
// reports a binary file.
func (p *parser) binarySection(s *section) error {
	defer p.Advance()
	s.Binary = true
	s.Path = p.indexName
	match := binaryLine().FindStringSubmatch(p.Line)
	if match == nil {
		return nil
	}
	names := match[1]
	if names == "" { // Mercurial gives one name
		s.Path = match[2]
		return nil
	}
	// A name may hold " and ", but then the other holds it as often.
	parts := strings.Split(names, " and ")
	before := strings.Join(parts[:len(parts)/2], " and ")
	after := strings.Join(parts[len(parts)/2:], " and ")
	s.Path = plainPath(diff.Unquote(before), diff.Unquote(after), true)
	s.Status = statusOf(before == devNull, after == devNull)
	return nil
}
