package outline

func (p *parser) golang(i int) {
	parent := p.Parent(i)
	inGroup := p.At(parent) == "(" && p.Is(parent-1, "type const var")
	keyword := p.At(i - 1)
	if inGroup && p.StatementStart(i) == i {
		keyword = p.At(parent - 1)
	}
	isTopLevel := parent < 0 || (inGroup && p.Parent(parent) < 0)
	switch {
	case p.At(i) == "func" && p.StartsLine(i) && p.Column(i) == 1:
		p.goFunction(i)
	case !p.IsName(i):
	case keyword == "type":
		p.goType(i)
	case isTopLevel && oneOf(keyword, "const var"):
		for p.declare(i, Value); p.At(i+1) == "," && p.IsName(i+2); i += 2 {
			p.declare(i+2, Value)
		}
	case p.isMember(i) && p.StatementStart(i) >= i-1:
		p.goMember(i)
	}
}

func (p *parser) goFunction(keyword int) {
	name := keyword + 1
	owner := ""
	if p.At(name) == "(" {
		receiver := p.Inside(name)
		owner = p.At(p.Find(receiver, "[") - 1)
		name = p.Next(name)
	}
	if p.IsName(name) && p.Is(name+1, "( [") {
		p.open = nil // a function's body may be cut short, as in a patch
		p.declare(name, Function).Owner = owner
	}
}

func (p *parser) goType(name int) {
	d := p.declare(name, Type)
	d.Interface = p.At(d.Body.From-2) == "interface"
	if p.At(name-1) != "type" {
		d.Signature = "type " + d.Signature
	}
	if p.At(name+1) == "=" {
		d.Bases = []Span{{name + 2, d.Whole.To}}
	}
}

func (p *parser) goMember(i int) {
	start := p.StatementStart(i)
	if start < i && p.At(start) != "*" {
		return
	}
	last := i
	if p.At(i+1) == "." {
		last += 2
	}
	rest := p.Statement(last)
	isGeneric := p.At(last+1) == "[" && p.Next(last+1) == rest.To
	switch {
	case rest.To == last+1, p.IsString(last + 1), isGeneric:
		owner := p.innermost()
		owner.Bases = append(owner.Bases, Span{i, last + 1})
		p.resume = rest.To
	case p.At(i+1) == "(":
		p.add(Declaration{Symbol: Symbol{Kind: Function}, Token: i, Whole: rest})
	default:
		for p.declare(i, Field); p.At(i+1) == "," && p.IsName(i+2); i += 2 {
			p.declare(i+2, Field)
		}
	}
}
