package outline

// byKeyword serves the languages in which a keyword leads every declaration:
// Rust, Kotlin, Swift and PHP.
func (p *parser) byKeyword(i int) {
	if p.At(i-1) == "." || p.declareCase(i) {
		return
	}
	switch p.At(i) {
	case "fn", "fun", "func", "function":
		p.keywordFunction(i)
	case "macro_rules":
		if p.IsName(i + 2) {
			p.declare(i+2, Function)
		}
	case "init":
		if p.Language == Swift && p.isMember(i) && p.Is(i+1, "( ?") {
			p.declare(i, Function)
		}
	case "impl":
		p.rustImpl(i)
	case "class", "struct", "enum", "interface", "trait", "protocol", "union", "object", "actor", "extension", "type", "typealias":
		p.keywordType(i)
	case "const", "static", "let", "var", "val", "case":
		p.keywordValue(i)
	default:
		p.unmarkedField(i)
	}
}

func (p *parser) keywordFunction(keyword int) {
	want := map[Language]string{Rust: "fn", Kotlin: "fun", Swift: "func", PHP: "function"}[p.Language]
	name := p.PastGenerics(keyword + 1)
	if p.At(name) == "&" {
		name++
	}
	receiver := ""
	for p.Language == Kotlin && p.At(p.PastGenerics(name+1)) == "." {
		receiver = p.At(name)
		name = p.PastGenerics(name+1) + 1
	}
	if p.At(keyword) != want || !p.IsWord(name) || !p.Is(name+1, "( <") {
		return
	}
	if d := p.declare(name, Function); receiver != "" {
		d.Owner = receiver
	}
}

func (p *parser) keywordType(keyword int) {
	name := keyword + 1
	if p.At(keyword-1) == "companion" {
		// Its members are reached through the class.
		owner := p.innermost().Name
		d := p.declare(keyword, Type)
		d.Name = owner
		d.Reopens = true
		return
	}
	isAlias := p.At(keyword) == "type"
	isPlainWord := isAlias && p.Language != Rust
	if !p.IsName(name) || p.StartsLine(name) || isPlainWord {
		return
	}
	isExtension := p.At(keyword) == "extension"
	for isExtension && p.At(name+1) == "." && p.IsWord(name+2) {
		name += 2
	}
	if isExtension || isCapitalised(p.At(name)) || p.Language.isKeyword(p.At(keyword)) {
		p.declareType(keyword, name).Reopens = isExtension
	}
}

func (p *parser) rustImpl(keyword int) {
	if p.Language != Rust || (keyword > 0 && !p.Is(keyword-1, "; { } ] unsafe")) {
		return
	}
	head := Span{p.PastGenerics(keyword + 1), p.Statement(keyword).To}
	head.To = p.Find(head, "where {")
	var traits []Span
	if split := p.Find(head, "for"); split < head.To {
		traits = []Span{{head.From, split}}
		head.From = split + 1
	}
	if name := p.Find(head, "<") - 1; p.IsWord(name) && name > keyword {
		d := p.declare(name, Type)
		d.Reopens = true
		d.Bases = traits
	}
}

func (p *parser) keywordValue(keyword int) {
	name := keyword + 1
	if p.At(name) == "mut" {
		name++
	}
	owner := p.innermost()
	inConstructor := owner.Kind == Type && p.At(p.Parent(name)) == "(" && !owner.Body.Holds(name)
	switch {
	case !p.IsName(name), p.Sigil(keyword) == '\'', p.At(keyword-1) == "*":
	case p.At(keyword) == "case":
		for ; p.isMember(name) && p.IsWord(name); name += 2 {
			p.declare(name, Field)
			if p.At(name+1) != "," {
				break
			}
		}
	case p.At(keyword) == "static" && p.Language != Rust:
	case inConstructor && p.Language == Kotlin:
		ownerName := owner.Name
		p.declare(name, Field).Owner = ownerName
	case p.isMember(name), p.isTopLevel(name):
		p.declare(name, p.valueKind(name))
	}
}

// unmarkedField finds the fields of Rust and PHP, and the traits that a PHP class uses.
func (p *parser) unmarkedField(i int) {
	switch p.Language {
	case Rust:
		if p.At(i+1) == ":" && p.isMember(i) {
			p.declare(i, Field)
		}
	case PHP:
		isPromoted := p.innermost().Name == "__construct" && p.Find(p.LeadUp(i), "public protected private") < i
		if p.Sigil(i) == '$' && (p.isMember(i) || isPromoted) {
			p.declareAssigned(i)
		} else if p.At(i) == "use" && p.isMember(i) {
			owner := p.innermost()
			owner.Bases = append(owner.Bases, p.Split(p.Statement(i+1))...)
		}
	}
}
