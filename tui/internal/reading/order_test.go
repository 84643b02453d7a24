package reading

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/readorder"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
)

func branch(t *testing.T, before, after map[string]string, message string) *gitrepo.Repo {
	t.Helper()
	gitrepo.Isolate()
	repo := gitrepo.New(t).Write("base.txt", "base\n")
	for path, text := range before {
		repo.Write(path, text)
	}
	repo.Commit("Begin")
	repo.Branch("work")
	for path, text := range after {
		repo.Write(path, text)
	}
	repo.Commit(message)
	return repo
}

// mixed is a change of so many files of one line: a doc, a test, and source.
func mixed(t *testing.T, count int) *gitrepo.Repo {
	t.Helper()
	files := map[string]string{"README.md": "about\n", "a_test.go": "package test\n"}
	for i := len(files); i < count; i++ {
		files[fmt.Sprintf("pay/f%d.go", i)] = fmt.Sprintf("package f%d\n", i)
	}
	return branch(t, nil, files, "Add")
}

func waitFor(t *testing.T, r *Reader, done func() bool) {
	t.Helper()
	for !done() {
		if !r.w.Wait() {
			t.Fatal("it never happened")
		}
		r.w.RunPosted()
	}
}

func press(t *testing.T, r *Reader, actions ...string) {
	t.Helper()
	for _, action := range actions {
		r.View(140, 40)
		r.w.Run(action)
		waitFor(t, r, func() bool { return !r.w.Writing() })
	}
}

// shows checks that the texts are on screen, in this order.
func shows(t *testing.T, r *Reader, texts ...string) {
	t.Helper()
	got := screen(r, 140, 40)
	rest := got
	for _, text := range texts {
		_, after, found := strings.Cut(rest, text)
		if !found {
			t.Fatalf("%q is missing or out of order:\n%s", text, got)
		}
		rest = after
	}
}

func hides(t *testing.T, r *Reader, text string) {
	t.Helper()
	if got := screen(r, 140, 40); strings.Contains(got, text) {
		t.Fatalf("%q is on screen:\n%s", text, got)
	}
}

func TestReadingOrderIsTheDefaultFromTenFiles(t *testing.T) {
	if got := open(t, mixed(t, 9)).Cursor().Path; got != "README.md" {
		t.Errorf("nine files begin at %s", got)
	}
	r := open(t, mixed(t, 10))
	if got := r.Cursor().Path; got != "pay/f2.go" {
		t.Errorf("ten files begin at %s", got)
	}
	shows(t, r, "▾ source", "f9.go pay", "▾ tests", "▾ docs", "10 of 10 lines to read")
	press(t, r, "order")
	shows(t, r, "○ README.md", "▾ pay")
}

func TestAKindIsMarkedAsViewedAndFilteredOut(t *testing.T) {
	r := open(t, mixed(t, 10))
	r.setFilter(filter{unviewed: true})
	press(t, r, "switch-focus", "line-up", "viewed")
	if got := r.Cursor().Path; len(r.w.State.Viewed) != 8 || got != "a_test.go" {
		t.Fatalf("viewed %v, and went on to %s", r.w.State.Viewed, got)
	}
	shows(t, r, "8/10 viewed", "2 of 10 lines to read")
	hides(t, r, "f2.go")
}

func TestFiltersLeaveFilesOutOfTheTreeAndTheDiff(t *testing.T) {
	r := open(t, mixed(t, 4))
	for f, want := range map[filter]string{{kind: readorder.Test}: "package test", {path: "*.MD"}: "about", {path: "Pay/f3"}: "package f3"} {
		r.setFilter(f)
		shows(t, r, want)
		hides(t, r, "f2")
	}
	r.setFilter(filter{})
	r.setFilter(filter{path: "nowhere"})
	shows(t, r, "f2.go")
}

func TestACommitShowsItsWholeMessage(t *testing.T) {
	r := open(t, branch(t, nil, map[string]string{"a.go": "package a\n"}, "Add a\n\nThe first reason.\n\nThe last \x1b[2Jreason."))
	press(t, r, "next-commit")
	waitFor(t, r, r.onCommit)
	shows(t, r, "Commit message", "The first reason.", "The last ␛[2Jreason.", "package a")
	if at := r.Cursor(); at.Path != "" {
		t.Errorf("the message takes comments, at %+v", at)
	}
}

const notebookJSON = `{
 "cells": [
  {
   "cell_type": "code",
   "outputs": [{"text": "printed %[1]d"}],
   "source": [
    "print(\"start\")\n",
    "limit = %[1]d"
   ]
  }
 ],
 "nbformat": 4
}
`

func TestANotebookShowsItsCellsAtTheirJSONLines(t *testing.T) {
	version := func(n int) map[string]string { return map[string]string{"a.ipynb": fmt.Sprintf(notebookJSON, n)} }
	r := open(t, branch(t, version(1), version(2), "Raise the limit"))
	shows(t, r, `print("start")`, "- limit = 1", "+ limit = 2", "2 of 4 lines to read")
	hides(t, r, "printed")
	press(t, r, "bottom")
	if at := r.Cursor(); at.Line != 8 {
		t.Errorf("a comment would land at %+v, want line 8", at)
	}
	press(t, r, "folding")
	shows(t, r, "printed 2")
}

func TestMovedCodeFoldsUntilFoldingIsOff(t *testing.T) {
	const small = "package pay\n\nvar limit = 1\n"
	function := retry[strings.Index(retry, "// Do"):strings.Index(retry, "\nfunc keyOf")]
	before := map[string]string{"a.go": small + "\n" + function, "b.go": small}
	r := open(t, branch(t, before, map[string]string{"a.go": small, "b.go": small + "\n" + function}, "Move"))
	shows(t, r, "lines moved to b.go:", "lines moved from a.go:")
	hides(t, r, "last = err")
	press(t, r, "folding")
	shows(t, r, "last = err", "28 of 28 lines to read")
}
