package outline

// typeFirst serves Java, C#, C and C++, in which most declarations have no
// keyword, and are known by a type before their name.
func (p *parser) typeFirst(i int) {
	switch {
	case p.At(i-1) == "#":
		if p.At(i) == "define" && p.IsWord(i+1) {
			p.add(Declaration{Symbol: Symbol{Kind: Value}, Token: i + 1, Whole: Span{i - 1, p.Statement(i).To}})
		}
		p.resume = p.Statement(i).To
	case p.Is(i, "class interface enum struct union record") && p.At(i-1) != ".":
		p.namedType(i)
	case !p.IsName(i), p.declareCase(i), p.declareAlias(i):
	case p.At(p.PastGenerics(i+1)) == "(":
		p.declareIfFunction(i)
	case p.isMember(i) || p.isTopLevel(i):
		p.declareIfValue(i)
	case p.isComponent(i):
		p.declareAssigned(i)
	}
}

func (p *parser) namedType(keyword int) {
	name := keyword + 1
	if p.Is(name, "class struct") {
		return
	}
	// A macro may stand before the name.
	hasTwoNames := p.IsName(name+1) && p.At(name+1) != "final"
	if p.Language == C && hasTwoNames && p.Is(name+2, "{ : final") {
		name++
	}
	opensBody := p.Is(name+1, "{ : < ( extends implements final permits where")
	isParameter := p.Is(keyword-1, "< , (")
	switch {
	case isParameter:
	case p.IsName(name) && opensBody:
		p.declareType(keyword, name)
	case p.At(name) == "{" && p.Language == C:
		p.unnamedType(keyword)
	}
}

// unnamedType declares a struct or an enum by the name that follows its body.
func (p *parser) unnamedType(keyword int) {
	after := p.Next(keyword + 1)
	whole := Span{p.StatementStart(keyword), after}
	d := p.add(Declaration{Symbol: Symbol{Kind: Type}, Token: keyword, Whole: whole, Body: p.Inside(keyword + 1)})
	d.hasCases = p.At(keyword) == "enum"
	d.Reopens = true
	if p.IsName(after) {
		d.Name = p.At(after)
	}
}

// declareAlias declares the name that a typedef or a using gives.
func (p *parser) declareAlias(name int) bool {
	if p.Language != C {
		return false
	}
	start := p.StatementStart(name)
	if p.At(name-1) == "}" {
		start = p.StatementStart(p.Partner(name - 1))
	}
	isPointer := p.At(name-1) == "*" && p.At(name+1) == ")" && p.At(p.StatementStart(name-2)) == "typedef"
	switch {
	case p.At(name-1) == "using" && p.At(name+1) == "=":
		p.declareType(name-1, name)
	case p.At(start) == "typedef" && p.Is(name+1, "; ,"):
		d := p.add(Declaration{Symbol: Symbol{Kind: Type}, Token: name, Whole: Span{start, name + 1}})
		d.Bases = []Span{{start + 1, p.Find(Span{start, name}, "{")}}
	case isPointer:
		p.declare(name, Type)
	default:
		return false
	}
	return true
}

// FollowsType reports whether the token before one can be the end of its type.
func (s *Source) FollowsType(name int) bool {
	last := name - 1
	for s.Is(last, "* & && ? ... const") || (s.At(last) == "]" && s.At(last-1) == "[") {
		last = s.Previous(last)
	}
	last = s.BeforeGenerics(last)
	return s.IsName(last) && !s.Is(last-1, "@ #")
}

func (p *parser) declareIfFunction(name int) {
	first := name
	for p.At(first-1) == "." && p.Language == C {
		first = p.BeforeGenerics(first - 2)
	}
	after := p.Next(p.PastGenerics(name + 1))
	for p.Is(after, "const noexcept override final") {
		after++
	}
	hasBody := p.Is(after, "{ : throws where =>")
	returnsTuple := p.At(first-1) == ")" && p.Language == CSharp && hasBody
	typed := p.FollowsType(first) || returnsTuple
	isNested := typed && p.Is(after, "{ throws") && p.Language != C
	declares := p.isMember(name) || p.isTopLevel(name)
	lead := Span{p.StatementStart(first), first}
	isConstructor := p.At(name) == p.innermost().Name || (first < name && p.At(name) == p.At(name-2))
	switch {
	case p.Is(first-1, "new . @ ~"), p.Find(lead, "= return") < first:
	case !declares && !isNested:
	case typed, isConstructor:
		d := p.declare(name, Function)
		if first < name {
			d.Owner = p.At(p.BeforeGenerics(name - 2))
		}
	case p.At(after) == "{": // a macro that opens a function, such as a test's
		p.resume = p.Next(after)
	}
}

func (p *parser) declareIfValue(name int) {
	start := p.StatementStart(name)
	lead := Span{start, name}
	isProperty := p.Language == CSharp && p.Is(name+1, "{ =>")
	isForward := p.Is(name-1, "class struct enum union")
	switch {
	case !p.Is(name+1, "= ; , [") && !isProperty, isForward:
	case p.Find(lead, "= => using namespace package friend throws") < name:
	case p.FollowsType(name), p.At(name-1) == "," && p.LeadUp(name).From == name && p.DeclaredAt(name-2) != nil:
		p.declare(name, p.valueKind(name))
	}
}

// isComponent reports whether a token names a parameter of a record, or a
// pointer to a function in a struct.
func (p *parser) isComponent(name int) bool {
	owner := p.innermost()
	if owner.Kind != Type || !p.Is(name+1, ", )") {
		return false
	}
	isPointer := p.At(name-1) == "*" && p.At(name-2) == "(" && p.At(name+2) == "("
	return isPointer || (p.Parent(name) == p.PastGenerics(owner.Token+1) && p.FollowsType(name))
}
