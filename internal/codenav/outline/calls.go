package outline

import "math"

// An Arity is how many arguments a function takes.
type Arity struct{ Least, Most int }

// Takes reports whether a number of arguments fits.
func (a Arity) Takes(arguments int) bool { return a.Least <= arguments && arguments <= a.Most }

// Parameters is the bracket that opens a function's parameters, or -1.
func (s *Source) Parameters(d *Declaration) int {
	head := Span{s.PastGenerics(d.Token + 1), d.Whole.To}
	if !d.Body.Empty() {
		head.To = d.Body.From
	}
	if open := s.Find(head, "("); open < head.To {
		return open
	}
	return -1
}

// Arity counts a function's parameters, without its receiver. Anything else takes any number.
func (s *Source) Arity(d *Declaration) Arity {
	open := s.Parameters(d)
	if d.Kind != Function || open < 0 {
		return Arity{0, math.MaxInt}
	}
	var arity Arity
	unbounded := false
	for n, parameter := range s.Split(s.Inside(open)) {
		has := func(texts string) bool { return s.Find(parameter, texts) < parameter.To }
		isSelf := has("self") && s.Language != PHP
		isReceiver := n == 0 && (s.Is(parameter.From, "cls this") || isSelf)
		isMarker := parameter.To == parameter.From+1 && s.Is(parameter.From, "void * /")
		switch {
		case isReceiver, isMarker:
		case has("... params vararg"), s.Language.Indented() && s.Is(parameter.From, "* &"):
			unbounded = true
		case has("="), s.Language == Script && has("?"), s.Language == Ruby && has(":"):
			arity.Most++
		default:
			arity.Least++
			arity.Most++
		}
	}
	if unbounded {
		arity.Most = math.MaxInt
	}
	return arity
}

// Call reports whether a name is called, and with how many arguments, or -1 if
// they cannot be counted.
func (s *Source) Call(name int) (arguments int, called bool) {
	open := name + 1
	if s.At(open) == "." && s.At(open+1) == "<" {
		open++
	}
	open = s.PastGenerics(open)
	if s.At(open) != "(" {
		return -1, false
	}
	given := s.Split(s.Inside(open))
	for _, argument := range given {
		isSplat := s.Language.Indented() && s.At(argument.From) == "*"
		if isSplat || s.At(argument.From) == "..." || s.At(argument.To-1) == "..." {
			return -1, true
		}
	}
	if (s.Language == Kotlin || s.Language == Swift) && s.At(s.Next(open)) == "{" {
		return -1, true // a closure, or the body of an if
	}
	return len(given), true
}
