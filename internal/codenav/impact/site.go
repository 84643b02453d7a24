package impact

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
)

// A site is one place that has a removed name.
type site struct {
	symbol codenav.ChangedSymbol
	file   *codenav.File
	// selected is set after a dot or its like, and qualifier is the word before that.
	selected  bool
	qualifier string
	// after is the rest of the line.
	after string
}

func newSite(s codenav.ChangedSymbol, file *codenav.File, at codenav.Place) site {
	line := file.Lines[at.Line-1]
	start := min(max(at.Column-1, 0), len(line))
	before := strings.TrimSpace(line[:start])
	found := site{symbol: s, file: file, after: strings.TrimSpace(strings.TrimPrefix(line[start:], s.Name))}
	for _, selector := range []string{".", "::", "->"} {
		if rest, ok := strings.CutSuffix(before, selector); ok && !strings.HasSuffix(before, "...") {
			found.selected = true
			found.qualifier = rest[len(strings.TrimRightFunc(rest, isWordRune)):]
		}
	}
	return found
}

// meansIt reports whether the site can only mean the removed definition.
func (s site) meansIt() bool {
	if s.isKey() || s.fileBindsName() {
		return false
	}
	if s.symbol.Owner != "" {
		return s.meansMember()
	}
	if s.selected {
		return slices.Contains(moduleNames(s.symbol.Path), s.qualifier)
	}
	standsOut := s.isCall() || isCompound(s.symbol.Name) || unicode.IsUpper([]rune(s.symbol.Name)[0])
	return standsOut && s.seesModule()
}

// stillMeansIt is for a site that led to the definition in the base, which a
// key or a keyword argument may seem to do.
func (s site) stillMeansIt() bool {
	isAssigned := strings.HasPrefix(s.after, "=") && !strings.HasPrefix(s.after, "==")
	return s.selected || (!s.isKey() && !isAssigned)
}

// isKey reports whether a colon makes the name a label, and does not open a block.
func (s site) isKey() bool {
	opensBlock := s.after == ":" && languageOf(s.file.Path) == "py"
	return strings.HasPrefix(s.after, ":") && !strings.HasPrefix(s.after, "::") && !opensBlock
}

func (s site) isCall() bool { return strings.HasPrefix(s.after, "(") }

func (s site) meansMember() bool {
	inOwnFile := s.file.Path == s.symbol.Path
	compound := isCompound(s.symbol.Name)
	switch {
	case !s.selected:
		implicitReceiver := slices.Contains([]string{"java", "cs", "c", "rb", "swift"}, languageOf(s.file.Path))
		standsOut := s.isCall() || compound
		return implicitReceiver && inOwnFile && standsOut
	case s.qualifier == s.symbol.Owner:
		return true
	case slices.Contains([]string{"self", "Self", "this"}, s.qualifier):
		return inOwnFile
	}
	// The receiver's type is not known, so the name must be too particular for a
	// library's, in a file that knows the owner.
	knowsOwner := s.inSameFolder() || s.hasLine(func(line string) bool { return hasWord(line, s.symbol.Owner) })
	return compound && s.isCall() && knowsOwner
}

func (s site) inSameFolder() bool { return path.Dir(s.file.Path) == path.Dir(s.symbol.Path) }

// seesModule reports whether the removed definition was in scope under its bare name.
func (s site) seesModule() bool {
	language := languageOf(s.file.Path)
	switch {
	case s.importsElsewhere():
		return false
	case s.file.Path == s.symbol.Path:
		return true
	case language == "go":
		return s.inSameFolder()
	case slices.Contains([]string{"c", "rb", "php", "swift", "cs"}, language):
		return s.inSameFolder() || isCompound(s.symbol.Name)
	case language == "java" && s.inSameFolder():
		return true
	}
	return s.hasLine(s.importsModule)
}

func (s site) importsModule(line string) bool {
	return isImport(line) && slices.ContainsFunc(moduleNames(s.symbol.Path), func(name string) bool { return hasWord(line, name) })
}

// importsElsewhere reports whether the file takes the name from another module.
func (s site) importsElsewhere() bool {
	return s.hasLine(func(line string) bool {
		return isImport(line) && hasWord(line, s.symbol.Name) && !s.importsModule(line)
	})
}

func isImport(line string) bool {
	return slices.ContainsFunc([]string{"import", "from", "require", "use"}, func(word string) bool { return hasWord(line, word) })
}

// fileBindsName reports whether the file may give the name a meaning of its own,
// by assigning to it or as a parameter.
func (s site) fileBindsName() bool {
	name := s.symbol.Name
	isParameter := slices.ContainsFunc(s.file.Symbols, func(f outline.Symbol) bool {
		return f.Kind == outline.Function && hasWord(f.Signature, name)
	})
	if isParameter && s.symbol.Kind != outline.Type && !s.selected {
		return true
	}
	return s.hasLine(func(line string) bool {
		if !strings.Contains(line, name) || s.importsModule(line) {
			return false
		}
		targets, value, assigns := strings.Cut(line, "=")
		compares := strings.HasPrefix(value, "=") || strings.ContainsAny(targets, "(!<>")
		typeOfTarget := s.symbol.Kind == outline.Type && strings.TrimSpace(targets) != name
		isAssignment := assigns && !compares
		assigned := isAssignment && !typeOfTarget && hasWord(targets, name)
		return assigned || hasWord(line, "as "+name)
	})
}

func (s site) hasLine(test func(string) bool) bool { return slices.ContainsFunc(s.file.Lines, test) }

// moduleNames are the words by which other files may name a file: its own and its folder's.
func moduleNames(file string) []string {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	folder := path.Base(path.Dir(file))
	if languageOf(file) == "go" {
		return []string{folder}
	}
	return []string{stem, folder}
}

// languageOf names the group of languages whose files can use each other's names.
func languageOf(file string) string {
	switch extension := strings.TrimPrefix(strings.ToLower(path.Ext(file)), "."); extension {
	case "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts":
		return "js"
	case "h", "cc", "cpp", "cxx", "hh", "hpp":
		return "c"
	case "kt", "kts":
		return "java"
	case "pyi":
		return "py"
	default:
		return extension
	}
}

// isCompound reports whether a name has several words, as in sendAll or send_all.
func isCompound(name string) bool {
	inner := strings.Trim(name, "_")
	afterFirst := string([]rune(inner + " ")[1:])
	mixedCase := strings.ContainsFunc(afterFirst, unicode.IsUpper) && strings.ContainsFunc(inner, unicode.IsLower)
	return mixedCase || strings.Contains(inner, "_")
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func hasWord(line, word string) bool {
	for from := 0; word != ""; {
		i := strings.Index(line[from:], word)
		if i < 0 {
			break
		}
		start := from + i
		from = start + len(word)
		startsWord := start == 0 || !isWordRune(rune(line[start-1]))
		endsWord := from == len(line) || !isWordRune(rune(line[from]))
		if startsWord && endsWord {
			return true
		}
	}
	return false
}
