package outline

import "strings"

func (p *parser) python(i int) {
	isAssigned := p.Is(i+1, "= :") && p.Parent(i) < 0
	switch {
	case p.At(i-1) == "def":
		p.declare(i, Function)
	case p.At(i-1) == "class":
		p.pythonClass(i)
	case !isAssigned || !p.IsName(i):
	case p.At(i-1) == "." && p.At(i-2) == "self" && p.StartsLine(i-2):
		p.declareAssigned(i)
	case !p.StartsLine(i):
	case len(p.open) == 0:
		p.declare(i, Value)
	case p.isMember(i):
		p.declareAssigned(i)
	}
}

func (p *parser) pythonClass(name int) {
	d := p.declare(name, Type)
	open := p.Find(Span{name, d.Body.From}, "(")
	if p.At(open) != "(" {
		return
	}
	for _, base := range p.Split(p.Inside(open)) {
		if p.Find(base, "=") == base.To {
			d.Bases = append(d.Bases, base)
			d.Interface = d.Interface || p.Find(base, "Protocol") < base.To
		}
	}
}

func (p *parser) ruby(i int) {
	isOwnMethod := p.At(i-1) == "." && p.At(i-3) == "def"
	switch {
	case p.At(i-1) == "def" && p.At(i+1) != ".", isOwnMethod:
		p.declare(i, Function)
	case p.Is(i, "class module") && p.StartsLine(i) && p.IsWord(i+1):
		name := i + 1
		for p.At(name+1) == "." && p.IsWord(name+2) {
			name += 2
		}
		d := p.declare(name, Type)
		if p.At(name+1) == "<" {
			d.Bases = []Span{p.Statement(name + 2)}
		}
	case p.Is(i, "include extend prepend") && p.isMember(i) && p.StartsLine(i):
		owner := p.innermost()
		owner.Bases = append(owner.Bases, p.Statement(i+1))
	case p.At(i-1) == ":" && p.namesRubyMethod(i):
		p.declare(i, Field)
	case p.At(i+1) != "=":
	case p.At(i-1) == "@":
		p.declareAssigned(i)
	case p.StartsLine(i) && isCapitalised(p.At(i)):
		p.declare(i, Value)
	}
}

// namesRubyMethod reports whether a symbol is given to a call that defines it.
func (p *parser) namesRubyMethod(i int) bool {
	start := p.StatementStart(i)
	isFirst := start == i-2
	return strings.HasPrefix(p.At(start), "attr_") || (isFirst && p.Is(start, "alias alias_method define_method scope"))
}

// indentedBlock is what follows a definition's head and is indented further.
func (p *parser) indentedBlock(start, name int) Span {
	head := p.Statement(name)
	from := head.To
	if p.Language == Python {
		from = min(p.Find(head, ":")+1, head.To)
	}
	indent := p.Column(p.OnLine(p.Line(start)).From)
	to := from
	for ; p.has(to) && !p.Is(to, ") ] }"); to = p.Next(to) {
		// A string's own lines, and any code in them, may begin anywhere.
		followsString := p.IsString(p.Previous(to-1)+1) && p.At(to) == "("
		midLine := !p.StartsLine(to) || p.Sigil(to) > ' '
		if midLine || followsString || p.Column(to) > indent {
			continue
		}
		if p.Language == Python || !p.Is(to, "rescue ensure else private protected") {
			break
		}
	}
	if p.Language == Ruby && p.At(to) == "end" && p.Column(to) == indent {
		to++
	}
	return Span{from, to}
}
