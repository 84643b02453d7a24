package codenav

import "github.com/gh-grippy/gh-grippy/internal/codenav/outline"

// typeOfVariable reads a variable's or a field's declared type, or else its first value.
func (r *resolver) typeOfVariable(d declared) meaning {
	if !r.spend() {
		return meaning{}
	}
	file := d.file
	if file.Language == outline.Go {
		return r.typeOfGoVariable(file, d.Token)
	}
	if found := r.declaredType(file, d.Token); found.known() {
		return found
	}
	if found := r.firstValue(file, d.Token); found.known() || d.Kind != outline.Field {
		return found
	}
	// A field may get its value later, as in a constructor.
	for i := range file.Len() {
		isAssigned := file.At(i) == d.Name && i != d.Token && file.Is(i+1, "= :")
		if isAssigned && (file.Is(i-2, "self this") || file.At(i-1) == "@") {
			if found := r.firstValue(file, i); found.known() {
				return found
			}
		}
	}
	return meaning{}
}

func (r *resolver) declaredType(file *outline.Source, name int) meaning {
	if file.Language.TypeFirst() || file.Language == outline.PHP {
		return r.typeBefore(file, name)
	}
	colon := name + 1
	if file.Is(colon, "? !") {
		colon++
	}
	if file.At(colon) != ":" || file.At(name-1) == "as" {
		return meaning{}
	}
	written := file.Statement(colon + 1)
	if parts := file.Split(written); len(parts) > 0 {
		written = parts[0]
	}
	written.To = file.Find(written, "= {")
	return r.typeIn(file, written)
}

// typeBefore reads the type that leads up to a name.
func (r *resolver) typeBefore(file *outline.Source, name int) meaning {
	if !file.FollowsType(name) || file.Is(name-1, "var auto") || file.At(name-2) == "auto" {
		return meaning{}
	}
	from := name - 1
	for !file.IsName(from) && from > 0 {
		from = min(file.Previous(from), max(file.BeforeGenerics(from), 0))
	}
	for file.At(from-1) == "." && file.IsWord(from-2) {
		from -= 2
	}
	return r.typeIn(file, outline.Span{From: from, To: name})
}

func (r *resolver) firstValue(file *outline.Source, name int) meaning {
	if file.At(name-1) == "as" {
		value := r.evaluate(file, name-2)
		if file.Language == outline.PHP {
			return r.elementOf(value)
		}
		if entered := r.call(r.member(value, "__enter__"), 0); entered.known() {
			return entered
		}
		if value.yields != nil { // a generator made into a context manager
			return r.elementOf(value)
		}
		return value
	}
	statement := file.Statement(name)
	sign := file.Find(statement, "= := in of ,")
	if file.Language.TypeFirst() && file.At(name+1) == ":" {
		sign = name + 1
	}
	if sign == statement.To || file.At(sign) == "," {
		return meaning{}
	}
	value := outline.Span{From: sign + 1, To: statement.To}
	if file.Is(sign, "= :=") {
		if file.At(name-1) == "," && file.At(file.Parent(name)) != "(" {
			return meaning{}
		}
		return r.valueIn(file, value)
	}
	value.To = file.Find(value, "{ : if")
	return r.elementOf(r.valueIn(file, value))
}

// valueIn evaluates an expression by its first alternative that says anything.
func (r *resolver) valueIn(file *outline.Source, expression outline.Span) meaning {
	if parts := file.Split(expression); len(parts) > 0 {
		expression = parts[0]
	}
	end := file.Find(expression, "or || if else")
	if found := r.evaluate(file, end-1); found.known() || end == expression.To {
		return found
	}
	return r.evaluate(file, expression.To-1)
}

func (r *resolver) typeOfGoVariable(file *outline.Source, name int) meaning {
	first, last := file.NameList(name)
	position := (name - first) / 2
	rest := file.Statement(last + 1)
	if !file.Is(rest.From, ":= =") {
		rest.To = file.Find(rest, ", =")
		return r.typeIn(file, rest)
	}
	rest.From++
	if file.Is(first-1, "if for switch") { // the last braces are the statement's own
		if end := file.Find(rest, "else") - 1; file.At(end) == "}" && file.At(rest.To) != ";" {
			rest.To = file.Partner(end)
		}
	}
	switch values := file.Split(rest); {
	case file.At(rest.From) == "range" && position == 0 && last > first:
		return meaning{}
	case file.Is(rest.From, "range <-"):
		return r.elementOf(r.evaluate(file, rest.To-1))
	case position < len(values) && len(values) > 1:
		return r.evaluate(file, values[position].To-1)
	}
	return r.evaluateAt(file, rest.To-1, position)
}

// resultOf reads a function's declared result, or else what it first returns.
func (r *resolver) resultOf(function declared, position int) meaning {
	file := function.file
	if !r.spend() {
		return meaning{}
	}
	if file.Language.TypeFirst() {
		if function.Name == function.Owner {
			return r.self(file, function.Token)
		}
		name := function.Token
		for file.At(name-1) == "." {
			name -= 2
		}
		return r.typeBefore(file, name)
	}
	written := outline.Span{From: function.Token + 1, To: function.Whole.To}
	if open := file.Parameters(function.Declaration); open >= 0 {
		written.From = file.Next(open)
	}
	if function.Body != (outline.Span{}) {
		written.To = function.Body.From - 1
	}
	if file.Language == outline.Go {
		return r.goResult(file, written, position)
	}
	if sign := file.Find(written, "-> : = =>"); sign < written.To {
		written.From = sign + 1
		if file.Is(sign, "= =>") {
			return r.valueIn(file, written)
		}
		return r.typeIn(file, written)
	}
	for i := function.Body.From; i < function.Body.To; i++ {
		if file.At(i) == "return" {
			return r.valueIn(file, file.Statement(i))
		}
	}
	return meaning{}
}
