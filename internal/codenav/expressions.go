package codenav

import (
	"strings"

	"github.com/gh-grippy/gh-grippy/internal/codenav/outline"
)

// evaluate says what the operand that ends at a token is: a module, a function,
// or a type or a value of one. It reads backwards, as a.b().c is built.
func (r *resolver) evaluate(file *outline.Source, last int) meaning {
	return r.evaluateAt(file, last, 0)
}

// evaluateAt is evaluate for one of the results of a call.
func (r *resolver) evaluateAt(file *outline.Source, last, position int) meaning {
	if !r.spend() {
		return meaning{}
	}
	open := file.Partner(last)
	switch text := file.At(last); {
	case file.IsWord(last):
		return r.evaluateWord(file, last)
	case text == ")":
		return r.evaluateBrackets(file, open, position)
	case text == "]" && endsOperand(file, open-1):
		return r.indexed(file, open)
	case text == "}":
		return r.evaluateLiteral(file, open)
	case text == "!", text == "?":
		return r.evaluate(file, last-1)
	case text == ">" && file.BeforeGenerics(last) < last:
		name := file.BeforeGenerics(last)
		if file.At(name) == "." {
			name--
		}
		return r.evaluate(file, name)
	}
	return meaning{external: file.IsString(last) || file.At(last) == "]"}
}

func endsOperand(file *outline.Source, i int) bool {
	return file.IsName(i) || file.Is(i, ") ] > self this super") || file.IsString(i)
}

func (r *resolver) evaluateWord(file *outline.Source, i int) meaning {
	if isMember(file, i) {
		if file.Is(i, "await class") {
			return r.evaluate(file, i-2)
		}
		return r.valueOf(r.nameAt(file, i))
	}
	switch {
	case file.Language == outline.Go:
	case file.Is(i, "self this Self static"), file.At(i) == "cls" && file.Language == outline.Python:
		return r.self(file, i)
	case file.Is(i, "super base parent") && !file.IsName(i), file.At(i) == "super":
		return r.super(file, i)
	case !file.IsName(i):
		return meaning{}
	}
	return r.valueOf(r.nameAt(file, i))
}

// super is a type with the bases of the one around a token, and nothing of its own.
func (r *resolver) super(file *outline.Source, i int) meaning {
	self := r.self(file, i)
	if len(self.declarations) == 0 {
		return meaning{}
	}
	member := i + 2
	if file.At(i+1) == "(" {
		member = file.Next(i+1) + 1
	}
	for _, base := range r.basesOf(self.declarations[0]) {
		if len(r.member(base, file.At(member)).declarations) > 0 {
			return base
		}
	}
	return meaning{}
}

// valueOf goes from a variable to its type.
func (r *resolver) valueOf(name meaning) meaning {
	for _, d := range name.declarations {
		if d.Kind == outline.Function || d.Kind == outline.Type {
			return name
		}
		if value := r.typeOfVariable(d); value.known() {
			return value
		}
	}
	return meaning{module: name.module, external: name.external}
}

func (r *resolver) evaluateBrackets(file *outline.Source, open, position int) meaning {
	inside := file.Inside(open)
	callee := open - 1
	switch {
	case file.At(callee) == "." && file.Language == outline.Go: // x.(T)
		return r.typeIn(file, inside)
	case !endsOperand(file, callee):
		return r.evaluate(file, inside.To-1)
	case file.Is(callee, "new make cast") && file.At(callee-1) != "." && !inside.Empty(), file.At(callee) == "cast":
		return r.typeIn(file, outline.Span{From: inside.From, To: file.Find(inside, ",")})
	case file.Is(callee, "unwrap expect clone as_ref as_mut borrow borrow_mut lock") && file.Language == outline.Rust:
		return r.evaluate(file, callee-2)
	case file.At(callee) == "append" && file.Language == outline.Go:
		return r.evaluate(file, file.Find(inside, ",")-1)
	}
	if name := file.BeforeGenerics(callee); file.Is(name, "make_unique make_shared static_cast dynamic_cast") {
		return r.typeIn(file, outline.Span{From: name + 2, To: callee})
	}
	return r.call(r.evaluate(file, callee), position)
}

func (r *resolver) call(callee meaning, position int) meaning {
	switch {
	case callee.yields != nil:
		return callee.yields(position)
	case len(callee.declarations) == 0:
		return meaning{} // a library's function may return one of our types
	case callee.declarations[0].Kind == outline.Function:
		return r.resultOf(callee.declarations[0], position)
	}
	return callee
}

// indexed is an element of a collection, or a generic given its arguments.
func (r *resolver) indexed(file *outline.Source, open int) meaning {
	operand := r.evaluate(file, open-1)
	if file.Find(file.Inside(open), ":") < file.Partner(open) {
		return operand
	}
	if element := r.elementOf(operand); element.known() || len(operand.declarations) == 0 {
		return element
	}
	return operand
}

func (r *resolver) elementOf(collection meaning) meaning {
	if collection.yields != nil {
		return collection.yields(0)
	}
	if len(collection.declarations) == 0 || !r.spend() {
		return meaning{}
	}
	d := collection.declarations[0]
	switch {
	case d.Kind == outline.Function:
		return r.elementOf(r.resultOf(d, 0))
	case d.file.Language == outline.Go && d.Body.Empty(): // type Items []Item
		return r.elementOf(r.typeIn(d.file, outline.Span{From: d.Token + 1, To: d.Whole.To}))
	}
	return r.call(r.member(collection, "__getitem__"), 0)
}

// evaluateLiteral reads T{…}, []T{…} and Foo(…) {…}.
func (r *resolver) evaluateLiteral(file *outline.Source, open int) meaning {
	if file.Language != outline.Go {
		if endsOperand(file, open-1) {
			return r.evaluate(file, open-1)
		}
		return meaning{}
	}
	from := open
	for from > 0 && !file.Is(from-1, "= := ( , { : ; & return range") {
		if from < open && file.StartsLine(from) {
			break
		}
		from = file.Previous(from-1) + 1
	}
	return r.typeIn(file, outline.Span{From: from, To: open})
}

// wrappers are generics whose members are, for a reader, those of what they hold.
const wrappers = "Optional Union Type type ClassVar Final Annotated Awaitable Promise Task Readonly Partial " +
	"Option Result Box Rc Arc RefCell Mutex RwLock Cow Pin unique_ptr shared_ptr optional"

// typeIn reads a type as it is written in a declaration.
func (r *resolver) typeIn(file *outline.Source, written outline.Span) meaning {
	i := written.From
	for i < written.To && file.Is(i, "* & ? ' const mut dyn impl struct enum final inout some any readonly None null | .") && file.At(i+1) != "{" {
		if file.At(i) == "'" {
			i++
		}
		i++
	}
	if i >= written.To || !r.spend() {
		return meaning{}
	}
	rest := outline.Span{From: i, To: written.To}
	if file.Language == outline.Go {
		if composite, ok := r.goType(file, rest); ok {
			return composite
		}
	}
	switch {
	case file.IsString(i): // a forward reference
		name, _, _ := strings.Cut(file.Unquoted(i), "[")
		return r.valueOf(r.inFile(file, name))
	case file.At(i) == "[":
		return r.collectionOf(file, file.Inside(i))
	case !file.IsWord(i):
		return meaning{}
	}
	for file.At(i+1) == "." && file.IsWord(i+2) && i+2 < written.To {
		i += 2
	}
	return r.namedType(file, rest, i)
}

// namedType reads a type whose name, after any qualifiers, is a token.
func (r *resolver) namedType(file *outline.Source, written outline.Span, name int) meaning {
	var arguments []outline.Span
	switch open := name + 1; {
	case open >= written.To:
	case file.At(open) == "[" && file.At(open+1) == "]":
		return r.collectionOf(file, outline.Span{From: written.From, To: open})
	case file.At(open) == "[":
		arguments = file.Split(file.Inside(open))
	case file.At(open) == "<":
		arguments = file.Split(outline.Span{From: open + 1, To: file.PastGenerics(open) - 1})
	}
	if len(arguments) > 0 && file.Is(name, wrappers) {
		return r.typeIn(file, arguments[0])
	}
	named := r.evaluate(file, name)
	switch {
	case len(named.declarations) > 0:
		return named
	case file.Is(name, "Any any object"):
		return meaning{}
	case len(arguments) == 0:
		return named
	case file.Is(name, "Generator AsyncGenerator tuple Tuple"):
		return r.collectionOf(file, arguments[0])
	}
	return r.collectionOf(file, arguments[len(arguments)-1])
}

func (r *resolver) collectionOf(file *outline.Source, element outline.Span) meaning {
	return meaning{external: true, yields: func(int) meaning { return r.typeIn(file, element) }}
}

// goType reads the types of Go that have no name.
func (r *resolver) goType(file *outline.Source, written outline.Span) (meaning, bool) {
	i := written.From
	switch file.At(i) {
	case "[", "...", "chan", "<-":
		return r.collectionOf(file, outline.Span{From: file.Next(i), To: written.To}), true
	case "map":
		return r.collectionOf(file, outline.Span{From: file.Next(i + 1), To: written.To}), true
	case "func":
		results := outline.Span{From: file.Next(i + 1), To: written.To}
		return meaning{external: true, yields: func(position int) meaning { return r.goResult(file, results, position) }}, true
	case "struct", "interface":
		unnamed := &outline.Declaration{Symbol: outline.Symbol{Kind: outline.Type}, Token: i, Body: file.Inside(i + 1)}
		return meaning{declarations: []declared{{file, unnamed}}}, true
	}
	return meaning{}, false
}

func (r *resolver) goResult(file *outline.Source, results outline.Span, position int) meaning {
	if file.At(results.From) != "(" {
		return r.typeIn(file, results)
	}
	each := file.Split(file.Inside(results.From))
	if position >= len(each) {
		return meaning{}
	}
	result := each[position]
	if isNamed := file.IsName(result.From) && result.To > result.From+1 && file.At(result.From+1) != "."; isNamed {
		result.From++
	}
	return r.typeIn(file, result)
}
