package outline

import (
	"strings"
)

// A Declaration is a symbol with its tokens.
type Declaration struct {
	Symbol
	// Token is its name, Whole all of it, and Body what its braces or indentation hold.
	Token       int
	Whole, Body Span
	// Bases are the types that a type extends, implements or embeds.
	Bases []Span
	// Interface is set on a type that only promises methods.
	Interface bool
	// Reopens is set on a block that adds to a type, as Rust's impl does.
	Reopens bool
	// Local is set inside a function.
	Local bool

	// outer is the index of the declaration around it, or -1.
	outer int
	// hasCases is set on an enumeration.
	hasCases bool
}

// A parser goes through the tokens once, and asks at each word whether a
// declaration begins there.
type parser struct {
	*Source
	// open is the indexes of the declarations that hold the token being read.
	open []int
	// resume is the first token that may declare something more.
	resume int
	// assigned is the fields, as Type.name, that are declared already.
	assigned map[string]bool
}

func (p *parser) parse() {
	recognise := p.recogniser()
	for i := range p.tokens {
		for len(p.open) > 0 && p.innermost().Whole.To <= i {
			p.open = p.open[:len(p.open)-1]
		}
		if i >= p.resume && p.IsWord(i) && !p.readImport(i) {
			recognise(i)
		}
	}
}

func (p *parser) recogniser() func(i int) {
	switch p.Language {
	case Go:
		return p.golang
	case Python:
		return p.python
	case Ruby:
		return p.ruby
	case Script:
		return p.script
	case Java, C, CSharp:
		return p.typeFirst
	}
	return p.byKeyword
}

// innermost is the declaration that is being read, or else an empty one.
func (p *parser) innermost() *Declaration {
	if len(p.open) == 0 {
		return &Declaration{}
	}
	return &p.Declarations[p.open[len(p.open)-1]]
}

// isMember reports whether a token stands directly in the body of a type.
func (p *parser) isMember(i int) bool {
	owner := p.innermost()
	if owner.Kind != Type || !owner.Body.Holds(i) {
		return false
	}
	return p.Parent(i) == p.Parent(owner.Body.From)
}

// isTopLevel reports whether a token is inside nothing but namespaces.
func (p *parser) isTopLevel(i int) bool {
	parent := p.Parent(i)
	if len(p.open) > 0 || parent < 0 {
		return len(p.open) == 0
	}
	head := Span{p.StatementStart(parent), parent}
	return p.At(parent) == "{" && p.Find(head, "namespace extern mod module") < parent
}

// declare adds the declaration that a token names, which ends with its body or its statement.
func (p *parser) declare(name int, kind Kind) *Declaration {
	start := p.StatementStart(name)
	end := p.Statement(name).To
	var body Span
	switch {
	case kind != Function && kind != Type:
		if p.Is(p.Parent(name), "( {") {
			end = p.Find(Span{name, end}, ",")
		}
		if brace := p.Find(Span{name, end}, "= {"); p.At(brace) == "{" && p.Language == CSharp {
			end = p.Next(brace)
		}
	case p.Language.Indented():
		body = p.indentedBlock(start, name)
		end = body.To
	default:
		if brace := p.bodyBrace(Span{name, end}); brace < end {
			body = p.Inside(brace)
			end = p.Next(brace)
		}
	}
	return p.add(Declaration{Symbol: Symbol{Kind: kind}, Token: name, Whole: Span{start, end}, Body: body})
}

// bodyBrace passes over the braces of a type in a signature.
func (p *parser) bodyBrace(head Span) int {
	head.From = min(p.PastGenerics(head.From+1), head.To)
	for {
		brace := p.Find(head, "{")
		inGoType := p.Language == Go && p.Is(brace-1, "struct interface") && p.Next(brace) < head.To
		inScriptType := p.Language == Script && p.Is(brace-1, ": | < ,")
		if brace == head.To || (!inGoType && !inScriptType) {
			return brace
		}
		head.From = p.Next(brace)
	}
}

// add fills in a declaration's symbol.
func (p *parser) add(d Declaration) *Declaration {
	d.Whole.To = min(max(d.Whole.To, d.Token+1), p.Len())
	d.Name = p.At(d.Token)
	d.Start = p.Line(d.Whole.From)
	d.End = p.Line(d.Whole.To - 1)
	d.Line = p.Line(d.Token)
	d.Column = p.Column(d.Token)
	d.Signature = p.signature(d)
	d.outer = -1
	if len(p.open) > 0 {
		d.outer = p.open[len(p.open)-1]
		outer := p.innermost()
		d.Local = outer.Local || outer.Kind == Function
	}
	if p.isMember(d.Token) {
		d.Owner = p.innermost().Name
	}
	d.Bodiless = d.Kind == Function && d.Body == Span{} && p.Find(Span{d.Token, d.Whole.To}, "= =>") == d.Whole.To
	p.Declarations = append(p.Declarations, d)
	p.resume = d.Token + 1
	if d.Kind == Function || d.Kind == Type {
		p.open = append(p.open, len(p.Declarations)-1)
	}
	return &p.Declarations[len(p.Declarations)-1]
}

func (p *parser) signature(d Declaration) string {
	const longestHead = 1000
	from := int(p.tokens[d.Whole.From].offset)
	last := d.Whole.To - 1
	if d.Body != (Span{}) {
		last = d.Body.From - 1
		if p.Is(last, "{ :") {
			last--
		}
	}
	last = max(last, d.Token)
	to := min(len(p.Text), int(p.tokens[last].offset)+len(p.At(last)), from+longestHead)
	head := p.Text[from:to]
	if d.Kind != Function && d.Body == (Span{}) {
		head = head[:restOfLine(head)]
	}
	return oneLine(head)
}

// valueKind tells a field from a constant or a variable.
func (p *parser) valueKind(name int) Kind {
	head := Span{p.StatementStart(name), name}
	if p.isMember(name) && p.Find(head, "const static") == name {
		return Field
	}
	return Value
}

// declareType also reads the types that follow its name.
func (p *parser) declareType(keyword, name int) *Declaration {
	d := p.declare(name, Type)
	d.Interface = p.Is(keyword, "interface protocol trait")
	d.hasCases = p.At(keyword) == "enum" || p.At(keyword-1) == "enum"
	end := d.Whole.To
	if d.Body != (Span{}) {
		end = d.Body.From
	}
	end = p.Find(Span{name, end}, "where permits {")
	for i := p.PastGenerics(name + 1); i < end; i = p.Next(i) {
		if !p.Is(i, ": , + = extends implements") {
			continue
		}
		from := i + 1
		for p.Is(from, "public protected private virtual") {
			from++
		}
		i = from
		for p.At(i+1) == "." {
			i += 2
		}
		d.Bases = append(d.Bases, Span{from, i + 1})
		i = p.PastGenerics(i+1) - 1
	}
	return d
}

// declareCase declares a member of an enumeration, if a token names one.
func (p *parser) declareCase(i int) bool {
	inEnumeration := p.innermost().hasCases && p.isMember(i)
	isCase := inEnumeration && p.Is(i-1, "{ , ]") && p.Is(i+1, ", = ( { } ;")
	if isCase {
		p.add(Declaration{Symbol: Symbol{Kind: Field}, Token: i, Whole: Span{i, p.Next(i)}})
	}
	return isCase
}

// declareAssigned declares a field of the enclosing type where it is first set.
func (p *parser) declareAssigned(name int) {
	for n := len(p.open) - 1; n >= 0; n-- {
		owner := p.Declarations[p.open[n]]
		if owner.Kind != Type {
			continue
		}
		if key := owner.Name + "." + p.At(name); !p.assigned[key] {
			if p.assigned == nil {
				p.assigned = map[string]bool{}
			}
			p.assigned[key] = true
			field := p.declare(name, Field)
			field.Owner = owner.Name
			field.Local = owner.Local
		}
		return
	}
}

func isCapitalised(name string) bool { return name != "" && name[:1] != strings.ToLower(name[:1]) }
