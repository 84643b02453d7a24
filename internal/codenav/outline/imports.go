package outline

import (
	"path"
	"slices"
	"strings"
)

// Everything is the name under which an Import brings in all of a module.
const Everything = "*"

// An Import gives a name to a module, or to something in one.
type Import struct {
	// As is the name in the importing file, or Everything.
	As string
	// Module has its parts joined by "/", and begins with "." if it is relative.
	Module string
	// Name is what is taken from the module, if not the module itself.
	Name string
}

// readImport reads the import that begins at a word, if one does.
func (p *parser) readImport(i int) bool {
	if !p.Is(i, "import from use export include require require_relative") || p.At(i-1) == "." {
		return false
	}
	before := len(p.Imports)
	statement := p.Statement(i)
	switch p.Language {
	case Go:
		p.goImports(statement)
	case Python:
		p.pythonImports(statement)
	case Script:
		p.scriptImports(statement)
	case Java, Kotlin, Rust, PHP:
		if p.Is(i, "import use") && !p.isMember(i) && p.At(i+1) != "(" {
			p.pathImports(Span{i + 1, statement.To}, nil, 0)
		}
	case C, Ruby:
		if p.IsString(i + 1) {
			p.Imports = append(p.Imports, Import{As: Everything, Module: p.Unquoted(i + 1)})
		}
	}
	if len(p.Imports) == before {
		return false
	}
	p.resume = statement.To
	return true
}

func (p *parser) goImports(statement Span) {
	for i := statement.From; i < statement.To && p.At(statement.From) == "import"; i++ {
		if !p.IsString(i) {
			continue
		}
		module := p.Unquoted(i)
		as := goPackageName(module)
		if p.At(i-1) == "." {
			as = Everything
		} else if p.IsName(i - 1) {
			as = p.At(i - 1)
		}
		p.Imports = append(p.Imports, Import{As: as, Module: module})
	}
}

// goPackageName guesses "yaml" for a module ending in go-yaml/v3 or yaml.v3.
func goPackageName(module string) string {
	name := path.Base(module)
	if name != "v" && strings.TrimRight(name, "0123456789") == "v" {
		name = path.Base(path.Dir(module))
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "go-"), ".")
	return name
}

// words lists the words of a span.
func (p *parser) words(in Span) []string {
	var words []string
	for i := in.From; i < in.To; i++ {
		if p.IsWord(i) || p.At(i) == Everything {
			words = append(words, p.At(i))
		}
	}
	return words
}

// renamed splits `a.b as c` into its path and the name that it gets.
func (p *parser) renamed(item Span, by string) (parts []string, as string) {
	split := p.Find(item, by)
	parts = p.words(Span{item.From, split})
	if split < item.To {
		return parts, p.At(split + 1)
	}
	if len(parts) > 0 {
		as = parts[len(parts)-1]
	}
	return parts, as
}

func (p *parser) pythonImports(statement Span) {
	if !p.Is(statement.From, "from import") || !p.StartsLine(statement.From) {
		return
	}
	keyword := p.Find(statement, "import")
	list := Span{keyword + 1, statement.To}
	if p.At(list.From) == "(" {
		list = p.Inside(list.From)
	}
	dots := 0
	for i := statement.From + 1; p.Is(i, ". .. ..."); i++ {
		dots += len(p.At(i))
	}
	module := strings.Join(p.words(Span{statement.From + 1, keyword}), "/")
	if dots > 0 {
		module = "./" + strings.Repeat("../", dots-1) + module
	}
	for _, item := range p.Split(list) {
		parts, as := p.renamed(item, "as")
		switch {
		case len(parts) == 0:
		case keyword > statement.From:
			p.Imports = append(p.Imports, Import{As: as, Module: module, Name: parts[0]})
		case p.Find(item, "as") < item.To:
			p.Imports = append(p.Imports, Import{As: as, Module: strings.Join(parts, "/")})
		default:
			p.Imports = append(p.Imports, Import{As: parts[0], Module: parts[0]})
		}
	}
}

// scriptImports reads import, export … from, and require.
func (p *parser) scriptImports(statement Span) {
	first := statement.From
	from := p.Find(statement, "from")
	names := Span{first + 1, from}
	module := from + 1
	if p.At(first) == "require" && p.At(first-1) == "=" {
		names = Span{p.Previous(first-2) + 1, first - 1}
		module = first + 2
	} else if !p.Is(first, "import export") || from == statement.To {
		return
	}
	if !p.IsString(module) {
		return
	}
	for _, item := range p.Split(names) {
		if p.At(item.From) == "type" {
			item.From++
		}
		if p.At(item.From) != "{" {
			_, as := p.renamed(item, "as")
			p.Imports = append(p.Imports, Import{As: as, Module: p.Unquoted(module)})
			continue
		}
		for _, named := range p.Split(p.Inside(item.From)) {
			if parts, as := p.renamed(named, "as :"); len(parts) > 0 {
				p.Imports = append(p.Imports, Import{As: as, Module: p.Unquoted(module), Name: parts[len(parts)-1]})
			}
		}
	}
}

// pathImports reads a.b.C, a::b::{C, D as E} and a\b\C.
func (p *parser) pathImports(item Span, prefix []string, depth int) {
	const deepest = 8
	if p.Is(item.From, "static function const") {
		item.From++
	}
	if p.At(item.From) == "" || depth > deepest {
		return
	}
	if star := p.Find(item, Everything); star < item.To {
		item.To = star + 1
	}
	brace := p.Find(item, "{")
	own, as := p.renamed(Span{item.From, brace}, "as")
	parts := slices.Concat(prefix, own)
	if brace < item.To {
		for _, inner := range p.Split(p.Inside(brace)) {
			p.pathImports(inner, parts, depth+1)
		}
		return
	}
	if as == "self" && len(parts) > 1 {
		parts = parts[:len(parts)-1]
		as = parts[len(parts)-1]
	}
	if last := len(parts) - 1; last >= 0 {
		p.Imports = append(p.Imports, Import{As: as, Module: strings.Join(parts[:last], "/"), Name: parts[last]})
	}
}
