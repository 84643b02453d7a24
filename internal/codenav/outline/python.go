package outline

import (
	"regexp"
	"strings"
	"sync"
)

var pythonDefinition = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\s*(?:async\s+)?(def|class)\s+([\pL\w]+)|([A-Za-z_]\w*)\s*(?::[^=]+)?=[^=])`)
})

func parsePython(source string) Outline {
	type block struct{ symbol, indent int }
	var (
		symbols  Outline
		open     []block
		brackets int
		head     = -1 // the symbol whose first statement is still being read
		lines    = strings.Split(source, "\n")
	)
	for i, code := range strings.Split(withoutLiterals(source, pythonLiteral), "\n") {
		if strings.TrimSpace(code) == "" {
			continue
		}
		if brackets == 0 {
			indent := len(code) - len(strings.TrimLeft(code, " \t"))
			for len(open) > 0 && open[len(open)-1].indent >= indent {
				open = open[:len(open)-1]
			}
			if symbol, ok := pythonSymbol(code, i+1); ok {
				if len(open) > 0 && symbols[open[len(open)-1].symbol].Kind == Type {
					symbol.Owner = symbols[open[len(open)-1].symbol].Name
				}
				head = len(symbols)
				symbols = append(symbols, symbol)
				open = append(open, block{head, indent})
			}
		}
		brackets = max(0, brackets+bracketBalance(code))
		for _, b := range open {
			symbols[b.symbol].End = i + 1
		}
		if head >= 0 && brackets == 0 {
			text := strings.Join(lines[symbols[head].Start-1:i+1], " ")
			symbols[head].Signature = strings.TrimSuffix(oneLine(text), ":")
			head = -1
		}
	}
	return symbols
}

func pythonSymbol(code string, line int) (Symbol, bool) {
	match := pythonDefinition().FindStringSubmatch(code)
	switch {
	case match == nil:
		return Symbol{}, false
	case match[1] == "def":
		return Symbol{Name: match[2], Kind: Function, Start: line}, true
	case match[1] == "class":
		return Symbol{Name: match[2], Kind: Type, Start: line}, true
	}
	return Symbol{Name: match[3], Kind: Value, Start: line}, true
}

// bracketBalance is how many more brackets code opens than it closes.
func bracketBalance(code string) int {
	balance := 0
	for i := range len(code) {
		switch code[i] {
		case '(', '[', '{':
			balance++
		case ')', ']', '}':
			balance--
		}
	}
	return balance
}
