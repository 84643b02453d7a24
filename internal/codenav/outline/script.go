package outline

func (p *parser) script(i int) {
	keyword := i - 1
	if p.At(keyword) == "*" {
		keyword--
	}
	switch {
	case p.At(keyword) == "function" && p.Is(i+1, "( <"):
		// In `res.send = function send()` the first name has declared it.
		if outer := p.innermost(); outer.Name != p.At(i) || outer.Body.Holds(i) {
			p.declare(i, Function)
		}
	case p.isMember(i):
		p.scriptMember(i)
	case !p.IsName(i):
	case p.Is(keyword, "class interface enum"), p.At(keyword) == "type" && p.At(p.PastGenerics(i+1)) == "=":
		p.declareType(keyword, i)
	case p.Is(i+1, "= :") || p.Is(keyword, "const let var"):
		p.scriptValue(i)
	case p.isShorthandMethod(keyword, i):
		p.declareInObject(i)
	}
}

func (p *parser) isShorthandMethod(before, name int) bool {
	startsEntry := p.At(p.Parent(name)) == "{" && p.Is(before, "{ , async get set")
	return startsEntry && p.At(name+1) == "(" && p.Is(p.Next(name+1), "{ :")
}

func (p *parser) scriptMember(i int) {
	const modifiers = "public private protected static readonly abstract override declare async get set * #"
	previous := i - 1
	for p.Is(previous, modifiers) {
		previous--
	}
	next := i + 1
	if p.Is(next, "? !") {
		next++
	}
	afterDecorator := p.At(p.StatementStart(i)) == "@" && p.At(previous) == ")"
	leads := p.Is(previous, "{ } ; ,") || p.breaksBefore(previous+1) || afterDecorator
	switch {
	case !leads, p.declareCase(i):
	case p.Is(next, "( <"), p.holdsFunction(i):
		p.declare(i, Function)
	case p.Is(next, "= : ;"):
		p.declareAssigned(i)
	}
}

func (p *parser) scriptValue(i int) {
	isVariable := p.Is(i-1, "const let var")
	isKey := p.At(i+1) == ":" && p.Is(i-1, "{ ,") && p.At(p.Parent(i)) == "{"
	isProperty := p.At(i-1) == "." && p.At(i+1) == "="
	switch {
	case isVariable && p.Is(i+2, "require await"): // an import
	case isKey && p.isFunctionAt(i+2):
		p.declareInObject(i)
	case isProperty && p.At(i-2) == "this":
		p.declareAssigned(i)
	case isProperty && p.holdsFunction(i):
		owner := i - 2
		if p.At(owner) == "prototype" {
			owner -= 2
		}
		if d := p.declare(i, Function); !p.Is(owner, "exports module") {
			d.Owner = p.At(owner)
		}
	case isVariable && p.holdsFunction(i):
		p.declare(i, Function)
	case isVariable && p.isTopLevel(i), isProperty && p.At(i-2) == "exports":
		p.declare(i, Value)
	case p.Is(i-1, "public private protected readonly") && p.innermost().Name == "constructor":
		p.declareAssigned(i)
	}
}

// declareInObject declares a function in an object literal, whose owner is the object's variable.
func (p *parser) declareInObject(name int) {
	whole := Span{name, p.Find(p.Statement(name), ",")}
	d := Declaration{Symbol: Symbol{Kind: Function}, Token: name, Whole: whole}
	if brace := p.bodyBrace(whole); brace < whole.To {
		d.Body = p.Inside(brace)
	}
	if object := p.Parent(name); p.At(object-1) == "=" && p.At(object-2) != "exports" {
		d.Owner = p.At(object - 2)
	}
	p.add(d)
}

// holdsFunction reports whether a name is given a function as its value.
func (p *parser) holdsFunction(name int) bool {
	statement := p.Statement(name)
	equals := p.Find(statement, "= ,")
	return equals < statement.To && p.At(equals) == "=" && p.isFunctionAt(equals+1)
}

func (p *parser) isFunctionAt(i int) bool {
	if p.At(i) == "async" {
		i++
	}
	i = p.PastGenerics(i)
	hasResult := p.At(i) == "(" && p.At(p.Next(i)) == ":"
	return p.At(i) == "function" || p.At(p.Next(i)) == "=>" || hasResult
}
