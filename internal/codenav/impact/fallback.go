package impact

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
)

// Names that a language supplies, and that a project may have defined for itself.
var (
	builtIns = strings.Fields(`min max clear any all abs round sum next filter map range input open format
		fetch assert require print printf structuredClone Promise Map Set URL Buffer Error Result Option
		Object String List TimeoutError ConnectionError FileNotFoundError`)
	everyObjectHas = strings.Fields(`toString equals hashCode clone finalize valueOf toJSON constructor ToString Equals
		GetHashCode to_s inspect hash initialize method_missing description init`)
)

// guards stand by a definition that is only for systems which lack the name.
var guards = []string{"defined?", "#ifndef", "!defined", "function_exists", "class_exists", "except NameError"}

// inherits matches the signature of a type that has a parent.
var inherits = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(extends|implements|for)\b|\w\s*\([^)]|\s<\s|[\w>)]\s*:\s*\w`)
})

// hasFallback reports whether something outside the repository may answer to a
// name once its definition is gone: the language itself, or a parent class.
func hasFallback(s outline.Symbol, home *codenav.File) bool {
	heading := strings.Join(home.Lines[max(s.Start-2, 0):min(s.Line, len(home.Lines))], " ")
	if slices.ContainsFunc(guards, func(guard string) bool { return strings.Contains(heading, guard) }) {
		return true
	}
	if s.Owner == "" {
		return slices.Contains(builtIns, s.Name)
	}
	if slices.Contains(everyObjectHas, s.Name) || strings.HasPrefix(s.Name, "__") {
		return true
	}
	if hasWord(strings.ToLower(heading), "override") {
		return true
	}
	// A private name is the class's own, and a language with "override" would have said so.
	marksOverrides := slices.Contains([]string{"java", "cs", "swift"}, languageOf(home.Path))
	if strings.HasPrefix(s.Name, "_") || marksOverrides {
		return false
	}
	return slices.ContainsFunc(home.Symbols, func(owner outline.Symbol) bool {
		encloses := owner.Name == s.Owner && owner.Start <= s.Start && s.End <= owner.End
		return encloses && inherits().MatchString(owner.Signature)
	})
}
