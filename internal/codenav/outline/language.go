package outline

import (
	"path"
	"strings"
)

// A Language is a way of writing code.
type Language int

// The languages. Script is JavaScript and TypeScript, and C is also C++.
const (
	Unknown Language = iota
	Go
	Python
	Script
	Rust
	Java
	Kotlin
	C
	CSharp
	Ruby
	PHP
	Swift
)

// LanguageOf goes by a file's name.
func LanguageOf(name string) Language {
	switch strings.ToLower(path.Ext(name)) {
	case ".go":
		return Go
	case ".py", ".pyi":
		return Python
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return Script
	case ".rs":
		return Rust
	case ".java":
		return Java
	case ".kt", ".kts":
		return Kotlin
	case ".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".hh", ".hxx":
		return C
	case ".cs":
		return CSharp
	case ".rb", ".rake":
		return Ruby
	case ".php":
		return PHP
	case ".swift":
		return Swift
	}
	return Unknown
}

// Family is the same for languages that use each other's names freely.
func (l Language) Family() Language {
	if l == Kotlin {
		return Java
	}
	return l
}

// TypeFirst reports whether a declaration's type comes before its name.
func (l Language) TypeFirst() bool { return l == Java || l == C || l == CSharp }

// ImplicitSelf reports whether a method names its type's members without a receiver.
func (l Language) ImplicitSelf() bool {
	switch l {
	case Kotlin, Swift, Ruby:
		return true
	}
	return l.TypeFirst()
}

// Indented reports whether blocks go without braces.
func (l Language) Indented() bool { return l == Python || l == Ruby }

func (l Language) needsSemicolons() bool { return l.TypeFirst() || l == Rust || l == PHP }

// isKeyword knows the reserved words that could be taken for a name.
func (l Language) isKeyword(word string) bool {
	return oneOf(word, "if else for return") || oneOf(word, keywords[l])
}

var keywords = [...]string{
	Unknown: "while then do end function",
	Go: "break case chan const continue default defer fallthrough func go goto import interface map package range " +
		"select struct switch type var nil true false",
	Python: "and as assert async await break class continue def del elif except finally from global import in is " +
		"lambda nonlocal not or pass raise try while with yield None True False self",
	Script: "async await break case catch class const continue default delete do enum export extends finally function " +
		"implements import in instanceof interface let new of switch throw try typeof var void while yield null " +
		"undefined true false this super as private public protected static readonly",
	Rust: "as async await break const continue crate dyn enum extern fn impl in let loop match mod move mut pub ref " +
		"self static struct super trait type unsafe use where while true false",
	Java: "abstract assert break case catch class continue default do enum extends final finally implements import " +
		"instanceof interface new package private protected public static super switch synchronized this throw " +
		"throws try while null true false",
	Kotlin: "as break catch class continue do finally fun import in interface is object override package private " +
		"protected public super this throw try typealias val var when while null true false",
	C: "break case catch class const continue decltype default delete do enum extern goto inline namespace new " +
		"noexcept operator override private protected public sizeof static struct switch template this throw try " +
		"typedef typename union using virtual while nullptr true false __attribute__",
	CSharp: "abstract as async await base break case catch class const continue default do enum finally foreach in " +
		"interface internal is lock namespace new operator out override private protected public readonly ref " +
		"static struct switch this throw try typeof using virtual where while null true false",
	Ruby: "and begin break case class def do elsif end ensure in module next not or rescue self super then unless " +
		"until when while yield nil true false",
	PHP: "abstract as break case catch class const continue do echo elseif extends final finally fn foreach function " +
		"implements instanceof interface namespace new private protected public static switch this throw trait try " +
		"use while null true false self parent",
	Swift: "as await break case catch class continue default defer do enum extension func guard import in is let " +
		"override private protocol public self static struct super switch throw throws try var where while nil true false",
}

// oneOf reports whether a list, separated by spaces, has a word.
func oneOf(word, list string) bool {
	if word == "" {
		return false
	}
	for from := 0; ; {
		at := strings.Index(list[from:], word)
		if at < 0 {
			return false
		}
		start := from + at
		end := start + len(word)
		startsWord := start == 0 || list[start-1] == ' '
		if startsWord && (end == len(list) || list[end] == ' ') {
			return true
		}
		from = start + 1
	}
}
