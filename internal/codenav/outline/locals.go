package outline

// Bindings are the tokens that give a name its meaning as a parameter or a local
// variable, the nearest first. There are several only where assigning declares.
func (s *Source) Bindings(use int) []int {
	const farthestBack, most = 20_000, 4
	from := use - farthestBack
	around := s.Around(use)
	for _, d := range around {
		if d.Kind == Function {
			from = max(use-farthestBack, d.Whole.From)
		}
	}
	var found []int
	name := s.At(use)
	for i := use; i >= max(from, 0) && len(found) < most; i-- {
		if s.tokens[i].text != name || s.At(i-1) == "." || !s.reaches(i, use) {
			continue
		}
		found = append(found, i)
		if !s.assigningDeclares() || s.isParameter(i) {
			break
		}
	}
	return found
}

func (s *Source) assigningDeclares() bool { return s.Language.Indented() || s.Language == PHP }

// reaches reports whether a token binds a name, in a scope that holds a later use.
func (s *Source) reaches(i, use int) bool {
	if s.Language == PHP && (s.Sigil(i) != '$' || s.Sigil(use) != '$') {
		return false
	}
	declared := s.DeclaredAt(i)
	switch {
	case declared != nil && (!declared.Local || declared.Owner != ""):
		return false
	case s.isParameter(i):
		list := s.Parent(i)
		if owner := s.DeclaredAt(list - 1); owner != nil {
			return owner.Whole.Holds(use)
		}
		return use < s.Statement(list).To
	case declared == nil && !s.isVariable(i):
		return false
	case declared == nil && s.initialises(i, use):
		return false
	case s.assigningDeclares():
		return s.sameFunction(i, use)
	}
	scope := s.Parent(i)
	if s.Is(scope, "( [") || (s.At(scope) == "{" && s.Is(scope-1, "const let var")) {
		scope = s.Parent(scope)
	}
	return scope >= 0 && use <= s.Partner(scope)
}

// sameFunction reports whether the function that holds a binding also holds a use.
func (s *Source) sameFunction(binding, use int) bool {
	for _, d := range s.Around(binding) {
		if d.Token != binding {
			return d.Kind == Function && d.Whole.Holds(use)
		}
	}
	return s.Language != Python // where it is a declaration
}

// initialises reports whether a use is part of a binding's own value, as in x := x.Next().
func (s *Source) initialises(binding, use int) bool {
	statement := s.Statement(binding)
	statement.To = s.Find(statement, "{")
	assigns := s.Find(statement, "= :=")
	return assigns < use && use < statement.To
}

// isParameter reports whether a token names a parameter in brackets.
func (s *Source) isParameter(i int) bool {
	list := s.Parent(i)
	if s.At(list) != "(" || !s.opensParameters(list) {
		return false
	}
	switch {
	case s.Language.TypeFirst():
		return s.Is(i+1, ", ) = [") && (s.FollowsType(i) || s.Is(s.Next(list), "-> =>"))
	case s.Language == Go:
		_, last := s.NameList(i)
		return s.Is(i-1, "( ,") && !s.Is(last+1, ") . ,")
	}
	lead := s.LeadUp(i)
	return s.Is(i+1, ", ) : = ?") && s.Find(lead, ": =") == i
}

func (s *Source) opensParameters(open int) bool {
	name := s.BeforeGenerics(open - 1)
	if s.At(name) == "]" {
		name = s.Previous(name)
	}
	if d := s.DeclaredAt(name); d != nil {
		return d.Kind == Function || s.Language == Kotlin
	}
	if s.Language == Go && s.At(open-1) == ")" { // named results
		before := s.Previous(open - 1)
		return s.At(before) == "func" || s.DeclaredAt(before) != nil
	}
	isArrow := s.At(s.Next(open)) == "=>" || (s.Language == Java && s.At(s.Next(open)) == "->")
	return s.Is(name, "func function catch fn") || isArrow
}

// isVariable reports whether a token declares a variable, or a closure's bare parameter.
func (s *Source) isVariable(i int) bool {
	first, last := s.NameList(i)
	switch s.Language {
	case Go:
		return s.At(last+1) == ":=" || s.Is(first-1, "var const")
	case Java, C, CSharp:
		inCall := s.At(s.Parent(i)) == "(" && !s.Is(s.Parent(i)-1, "for foreach try using")
		isOperand := s.At(i-1) == "?" || (inCall && s.Is(i-1, "* & && >"))
		typed := s.FollowsType(i) && s.Is(i+1, "= ; , ) : in ( { [") && !isOperand
		return typed || (s.Language != C && s.Is(i+1, "-> =>"))
	case Python, Ruby, PHP:
		isAssigned := s.Is(last+1, "= :") && s.StatementStart(first) == first && !s.Is(s.Parent(i), "( [")
		inLiteral := s.Language != PHP && s.At(s.Parent(i)) == "{"
		inBars := s.At(first-1) == "|" && s.At(last+1) == "|"
		isMarked := s.Is(first-1, "for as lambda") || s.At(i+1) == ":="
		isTarget := isAssigned && !inLiteral
		return isTarget || inBars || isMarked
	}
	if s.Is(first-1, "( [ {") && s.Language != Swift {
		first--
	}
	inBars := s.Language == Rust && s.At(first-1) == "|" && s.Is(last+1, "| :")
	inLambda := s.Language == Kotlin && s.At(last+1) == "->"
	isArrow := inLambda || (s.Language == Script && s.At(i+1) == "=>")
	isMarked := s.Is(first-1, "let var val const mut") && s.At(first-2) != "&"
	inClosure := inBars || isArrow
	return isMarked || inClosure || s.At(first-1) == "for"
}

// NameList gives the ends of the list of names, as in `a, b := f()`, that a name is in.
func (s *Source) NameList(i int) (first, last int) {
	first, last = i, i
	for s.At(first-1) == "," && s.IsName(first-2) && first > i-farthest {
		first -= 2
	}
	for s.At(last+1) == "," && s.IsName(last+2) && last < i+farthest {
		last += 2
	}
	return first, last
}
