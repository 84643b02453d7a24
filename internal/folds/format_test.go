package folds_test

import (
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/folds"
)

// A rewording is a file before and after. Its name decides the language.
type rewording struct{ name, before, after string }

func TestLayoutThatMeansNothingFolds(t *testing.T) {
	for _, c := range []rewording{
		{"spaces.go", "var a=-b+c // why\n", "var a = -b + c   // why\n"},
		{"wrapped.go", "var a = f(b, c)\n", "var a = f(b,\n\tc)\n"},
		{"opened.go", "func f() int { return 1 }\n", "func f() int {\n\treturn 1\n}\n"},
		{"line ends.go", "var a = 1\r\nvar b = 2\r\n", "var a = 1\nvar b = 2\n"},
		{"blank.go", "var a = 1\nvar b = 2\n", "var a = 1\n\nvar b = 2\n"},
		{"brackets.py", "def f():\n    g(a,b)\n", "def f():\n    g(\n        a, b\n    )\n"},
		{"chain.ts", "a.map(f).join('');\n", "a\n  .map(f)\n  .join('');\n"},
		{"braces.java", "class A { int f() { return 1; } }\n", "class A\n{\n  int f()\n  {\n    return 1;\n  }\n}\n"},
		{"lifetime.rs", "fn f<'a>(x:&'a str){}\n", "fn f<'a>(x: &'a str) {}\n"},
		{"comment.c", "/*\n * Why.\n */\nint a;\n", "  /*\n   * Why.\n   */\n  int a;\n"},
		{"indent.rb", "def f\n    g\nend\n", "def f\n  g\nend\n"},
		{"indent.php", "<?php\nf( $a );\n", "<?php\nf($a);\n"},
		{"pretty.json", `{"a":[1,2]}` + "\n", "{\n  \"a\": [1, 2]\n}\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			file := wantShown(t, tree{c.name: c.before}, tree{c.name: c.after})[c.name]
			if file.ToRead != 0 || file.Folds[0].Kind != folds.Format {
				t.Errorf("found %+v", file)
			}
		})
	}
}

func TestLayoutThatMeansSomethingIsShown(t *testing.T) {
	const far = "1\n2\n3\n4\n5\n"
	for _, c := range []rewording{
		{"string.go", "var a = \"b c\"\n", "var a = \"b  c\"\n"},
		{"raw string.go", "var a = `\n" + far + "b = c\n`\n", "var a = `\n" + far + "b=c\n`\n"},
		{"blank in a string.go", "var a = `\n" + far + "`\n", "var a = `\n" + far + "\n`\n"},
		{"end of a string's line.go", "var a = `b\nc`\n", "var a = `b \nc`\n"},
		{"return.go", "\treturn f()\n", "\treturn\n\tf()\n"},
		{"return and comment.go", "\treturn /* c */ f()\n", "\treturn /* c */\n\tf()\n"},
		{"directive.go", "//go:embed a\n", "// go:embed a\n"},
		{"into a comment.go", "a() // c\nb()\n", "a() // c b()\n"},
		{"words.c", "unsigned int a;\n", "unsignedint a;\n"},
		{"signs.c", "a = b - -c;\n", "a = b --c;\n"},
		{"macro.c", "#define F(x) x\n", "#define F (x) x\n"},
		{"continued macro.c", "#define F \\\n a\n", "#define F \\\n\n a\n"},
		{"raw.cpp", "auto a = R\"x(\n)\"\nb c\n)x\";\n", "auto a = R\"x(\n)\"\nb  c\n)x\";\n"},
		{"raw.rs", "let a = r#\"\" b c \"\"#;\n", "let a = r#\"\" b  c \"\"#;\n"},
		{"verbatim.cs", "var a = @\"\\\" + \" b\";\n", "var a = @\"\\\" + \"  b\";\n"},
		{"return.js", "return {a: 1};\n", "return\n{a: 1};\n"},
		{"pattern.js", "a = /b c/;\n", "a = /b  c/;\n"},
		{"pattern after a keyword.js", "return /b, c/;\n", "return /b,c/;\n"},
		{"nested template.js", "a = `${b ? `c, d` : e}`;\n", "a = `${b ? `c,d` : e}`;\n"},
		{"markup.tsx", "a = <p>\n  Hello , you\n</p>;\n", "a = <p>\n  Hello, you\n</p>;\n"},
		{"indent.py", "if a:\n    b()\n    c()\n", "if a:\n    b()\nc()\n"},
		{"break.py", "a = b\n(c)\n", "a = b(c)\n"},
		{"docstring.py", "'''\n" + far + "a, b\n'''\n", "'''\n" + far + "a,b\n'''\n"},
		{"nested string.py", "f\"{a[\"b, c\"]}\"\n", "f\"{a[\"b,c\"]}\"\n"},
		{"argument.rb", "f -1\n", "f - 1\n"},
		{"heredoc.rb", "a = <<-TEXT\n b\nTEXT\n", "a = <<-TEXT\n  b\nTEXT\n"},
		{"heredoc.php", "<?php\n$a = <<<TEXT\nb, c\nTEXT;\n", "<?php\n$a = <<<TEXT\nb,c\nTEXT;\n"},
		{"page.php", "<?php f(); ?>\nb, c\n", "<?php f(); ?>\nb,c\n"},
		{"operator.swift", "a ? b : c\n", "a? b : c\n"},
		{"selector.css", "a :hover {}\n", "a:hover {}\n"},
		{"indent.yaml", "a:\n  b: 1\n", "a:\nb: 1\n"},
		{"Makefile", "a:\n\tb\n", "a:\n    b\n"},
		{"assignment.sh", "a=b\n", "a = b\n"},
		{"code.md", "text\n", "    text\n"},
	} {
		t.Run(c.name, func(t *testing.T) { wantNoFolds(t, tree{c.name: c.before}, tree{c.name: c.after}) })
	}
}

func TestLayoutFoldsBesideARealChange(t *testing.T) {
	const body = "\tprepare(account)\n\tcharge(account, amount)\n"
	function := func(text string) tree { return tree{"a.go": "func f() {\n" + text + "}\n"} }
	wantShown(t, function(body), function("\tif open {\n"+indented(body, "\t")+"\t}\n"), "+if open {", "+}")
	wantShown(t, function(body), function("\tprepare(other)\n\tcharge(account,\n\t\tamount)\n"), "-prepare(account)", "+prepare(other)")
	wantNoFolds(t, function(body), function("\t\tcharge(account, amount)\n\t\tprepare(account)\n"))
}
