package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/shlex"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

const manualIndex = "../../README.md"

// A manualPage is what a Markdown file offers and refers to.
type manualPage struct {
	anchors []string
	links   []string // pictures too
	code    []string // each span, and each line of a shell block
}

func readManual(t *testing.T) map[string]manualPage {
	t.Helper()
	files, err := filepath.Glob("../../docs/*.md")
	if err != nil || len(files) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	pages := map[string]manualPage{}
	for _, file := range append(files, manualIndex, "../../CONTRIBUTING.md") {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		pages[filepath.Clean(file)] = parseManualPage(source)
	}
	return pages
}

func parseManualPage(source []byte) manualPage {
	var page manualPage
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			page.anchors = append(page.anchors, headingAnchor(string(node.Lines().Value(source))))
		case *ast.Link:
			page.links = append(page.links, string(node.Destination))
		case *ast.Image:
			page.links = append(page.links, string(node.Destination))
		case *ast.CodeSpan:
			if span, ok := node.FirstChild().(*ast.Text); ok {
				page.code = append(page.code, string(span.Segment.Value(source)))
			}
		case *ast.FencedCodeBlock:
			language := string(node.Language(source))
			for line := range strings.Lines(string(node.Lines().Value(source))) {
				if language == "sh" || language == "yaml" || strings.HasPrefix(line, "$ ") {
					page.code = append(page.code, line)
				}
			}
		}
		return ast.WalkContinue, nil
	})
	return page
}

// headingAnchor names a heading as GitHub does.
func headingAnchor(heading string) string {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}

func TestTheManualsLinksAndPicturesResolve(t *testing.T) {
	pages := readManual(t)
	for file, page := range pages {
		for _, link := range page.links {
			if strings.Contains(link, "://") {
				continue
			}
			name, anchor, _ := strings.Cut(link, "#")
			target := file
			if name != "" {
				target = filepath.Join(filepath.Dir(file), name)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %s is no file", file, link)
			} else if anchor != "" && !slices.Contains(pages[target].anchors, anchor) {
				t.Errorf("%s: %s is no heading", file, link)
			}
		}
	}
}

func TestTheManualsIndexListsEveryPage(t *testing.T) {
	pages := readManual(t)
	index := filepath.Clean(manualIndex)
	for file := range pages {
		link := strings.TrimPrefix(filepath.ToSlash(file), "../../")
		if file != index && !slices.Contains(pages[index].links, link) {
			t.Errorf("the README has no link to %s", link)
		}
	}
}

func TestTheManualNamesRealCommandsAndFlags(t *testing.T) {
	invocation := regexp.MustCompile(`(?:^|[^/])gh[ -]grippy ((?:'[^']*'|"[^"$]*"|[^|&>)"'])*)`)
	for file, page := range readManual(t) {
		for _, code := range page.code {
			for _, match := range invocation.FindAllStringSubmatch(code, -1) {
				if err := checkNames(match[1]); err != nil {
					t.Errorf("%s: %s: %v", file, strings.TrimSpace(code), err)
				}
			}
		}
	}
}

// checkNames is laxer than parseExample, since prose leaves out arguments.
func checkNames(invocation string) error {
	words, err := shlex.Split(invocation)
	if err != nil {
		return err
	}
	root := newRootCommand(newEnv(Options{}))
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	cmd, args, err := root.Find(words)
	if err != nil {
		return err
	}
	// Cobra takes an unknown command for an argument of its parent.
	commandLike := regexp.MustCompile(`^[a-z][a-z-]*$`)
	if cmd.HasSubCommands() && len(args) > 0 && commandLike.MatchString(args[0]) {
		return fmt.Errorf("%s has no command %q", cmd.CommandPath(), args[0])
	}
	for _, arg := range args {
		name, isFlag := strings.CutPrefix(arg, "--")
		name, _, _ = strings.Cut(name, "=")
		if isFlag && name != "" && cmd.Flag(name) == nil {
			return fmt.Errorf("%s has no flag %s", cmd.CommandPath(), arg)
		}
		if len(arg) == 2 && arg[0] == '-' && arg != "--" {
			if cmd.Flags().ShorthandLookup(arg[1:]) == nil {
				return fmt.Errorf("%s has no flag %s", cmd.CommandPath(), arg)
			}
		}
	}
	return nil
}

func TestAWrongNameInTheManualIsNoticed(t *testing.T) {
	for _, wrong := range []string{"sumbit 482", "hook instal", "submit --aprove", "inbox -Z shop", "482 --yes"} {
		if checkNames(wrong) == nil {
			t.Errorf("%q passes", wrong)
		}
	}
}
