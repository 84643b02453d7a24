package codenav_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/codenav"
	"github.com/gh-grippy/gh-grippy/internal/source"
	"github.com/gh-grippy/gh-grippy/lifecycle"
)

// In each project a line that ends in "ask NAME n" must get the line that ends in
// "is n" first, and then the one that ends in "then n", if any. A line that ends
// in "text" has the name save, and is no use of it.
var projects = map[string]string{
	"Go": `
-- go.mod
module example.com/shop
-- a/a.go
package a
func Open() {}
type Cache struct{}
func (Cache) save(x int) {}
func (Cache) Put(x int) {}
-- store/store.go
package store
type Putter interface {
	Put(x int) // is 1
	Flush()
}
type base struct{}
func (b *base) Flush() {} // is 2
type Disk struct{ *base }
func (d *Disk) Put(x int) {} // then 1
func Open() (int, *Disk) { return 0, nil } // is 3
-- main.go
package main
import db "example.com/shop/store"
type app struct{ out db.Putter }
func (a app) run(each func()) { // is 4
	a.out.Put(1) // ask Put 1
	_, d := db.Open() // ask Open 3
	d.Flush() // ask Flush 2
	each() // ask each 4
	print("save", '"', ` + "`" + `
save` + "`" + `) /* save */ // text
}`,
	"Python": `
-- pkg/__init__.py
from .disk import Disk
-- pkg/cache.py
class Cache:
    def save(self, x): pass
    def load(self): pass
def parse(): pass
-- pkg/disk.py
class Base:
    def load(self): # is 2
        pass
class Disk(Base):
    def save(self, x): # is 1
        """
save # text
        """
def parse(): pass # is 3
-- main.py
from pkg import Disk
from pkg.disk import parse as read
class App:
    def __init__(self, out: "Disk"):
        self.out = out
    def run(self):
        self.out.save(1) # ask save 1
        print(f"{Disk().load()}") # ask load 2
        read(self.a < 1) # ask read 3
        print('save', f"save{{save}}") # text`,
	"JavaScript": `
-- lib/a.js
export function parse() {}
export class Cache { save() {} }
-- lib/b.js
export const parse = (x) => x // is 1
export class Disk {
  async save() {} // is 2
}
-- lib/c.js
exports.parse = function parse() {} // is 3
-- main.js
import { parse, Disk } from './lib/b.js'
const old = require('./lib/c')
log(` + "`${parse(1)}`" + `) // ask parse 1
const out = new Disk()
out?.save() // ask save 2
old.parse() // ask parse 3
log(/save/, 'save', ` + "`save`" + `) // text`,
	"TypeScript": `
-- src/a.ts
export class Cache { save(x: number): void {} }
-- src/store/index.ts
export * from './types'
-- src/store/types.ts
export interface Saver {
  save(x: number): Promise<{ id: string }> // is 1
}
export class Disk<
  Options = {},
> implements Saver {
  save = (x: number) => 1 // then 1
}
-- src/main.ts
import type { Saver } from './store'
class App {
  constructor(private readonly out: Saver) {}
  run() {
    this.out.save(1) // ask save 1
  }
}`,
	"Rust": `
-- src/a.rs
pub struct Cache;
impl Cache { pub fn new() -> Self { Cache } pub fn save(&self) {} }
-- src/store.rs
pub trait Saver {
    fn save(&self); // is 1
}
pub struct Disk<'a> { name: &'a str }
impl<'a> Disk<'a> {
    pub fn new() -> Self { todo!() } // is 2
}
impl Saver for Disk<'_> {
    fn save(&self) {} // then 1, is 3
}
-- src/main.rs
use crate::store::{Disk, Saver};
fn run(out: Box<dyn Saver>) {
    out.save(); // ask save 1
    let mut d = Disk::new(); // ask new 2
    d.save(); // ask save 3
    log(r#"" save"#, '"'); /* /* */ save */ // text
}`,
	"Java": `
-- a/Cache.java
public class Cache { public void save(int x) {} }
-- shop/store/Saver.java
public interface Saver {
    void save(int x); // is 1
    void save(int x, Map<String, Long> y); // is 2
}
-- shop/store/Disk.java
public class Disk implements Saver {
    @Override
    public void save(int x) {}
}
-- shop/store/Sink.java
public interface Sink { void flush(); } // is 4
-- shop/Main.java
import shop.store.Saver;
class Main implements Sink {
    private final List<Saver> all = new ArrayList<>();
    public void flush() {} // then 4
    void run(Saver out, Sink sink) {
        out.save(1); // ask save 1
        for (var each : all) each.save(1, null); // ask save 2
        sink.flush(); // ask flush 4
        log("""
            save"""); // text
    }
}`,
	"Kotlin": `
-- a/Cache.kt
class Cache { fun save() = 1
  fun size() = 1 }
-- store/Disk.kt
class Disk(val name: String) {
    fun save() = 1 // is 1
    companion object {
        fun open(): Disk = Disk("") // is 3
    }
}
-- store/More.kt
fun Disk.size(): Int { return 1 } // is 2
-- Main.kt
import store.Disk
class App(private val out: Disk) {
    fun run() {
        log("${out.save()}") // ask save 1
        val d = Disk.open() // ask open 3
        d.size() // ask size 2
        log("save") // text
    }
}`,
	"C": `
-- a.c
static int save(int x) { return 0; }
void flush(void) {}
-- store.h
#define LIMIT(x) ((x) + 1) // is 2
int save(int x); // then 1
typedef struct {
	int (*flush)(void); // is 3
} store;
-- store.c
int
save(int x) // is 1
{ return 0; }
-- main.c
#include "store.h"
#include <save.h> // text
int main(store *s) {
	save(1); // ask save 1
	s->flush(); // ask flush 3
	return LIMIT(2); // ask LIMIT 2
}`,
	"C++": `
-- a.cpp
class Cache { public: void save(int x) {} };
-- disk.h
namespace shop {
class Disk : public Base {
 public:
  void save(int x) const; // then 1
};
}
-- disk.cpp
void shop::Disk::save(int x) const { // is 1
}
-- main.cpp
#include "disk.h"
void run(const std::unique_ptr<Disk>& out) {
  out->save(1); // ask save 1
  log(R"x(" save)x", 1'000); // text
}`,
	"C#": `
-- A/Cache.cs
class Cache { public void Put(int x) {} }
-- Store/IStore.cs
namespace Shop {
  public interface IStore {
    void Put(int x); // is 1
  }
  public class Disk : IStore
#if FEATURE_ASYNC
    , IAsyncDisposable
#endif
  {
    public void Put(int x) => Write(x); // then 1
  }
}
-- App.cs
namespace Shop;
class App {
  public IStore Out { get; set; }
  void Run() {
    Log($"{Out.Put(1)}"); // ask Put 1
    Log(@"\"" save", $"save"); // text
  }
}`,
	"Ruby": `
-- lib/a.rb
class Cache
  def save; end
  def valid?; end
end
-- lib/disk.rb
module Checks
  def valid? # is 2
    true
  end
end
class Disk
  include Checks
  def save # is 1
    <<~TEXT
save # text
    TEXT
  end
end
-- main.rb
class App
  def initialize
    @out = Disk.new
  end
  def run
    puts "#{@out.save}" # ask save 1
    @out.valid? # ask valid? 2
    puts 'save', %w[save] # text
  end
end`,
	"PHP": `
-- src/A/Cache.php
<?php class Cache { public function save() {} public static function open() {} }
-- src/Store/Disk.php
<?php
namespace App\Store;
class Disk {
    public function save(): void {} // is 1
    public static function open(): self {} // is 2
}
-- src/Main.php
<p>save</p> // text
<?php
use App\Store\Disk;
class Main {
    public function __construct(private Disk $out) {}
    public function run() {
        $this->out->save(); // ask save 1
        $d = Disk::open(); // ask open 2
        $d->save(); // ask save 1
        echo 'save'; # save // text
    }
}`,
	"Swift": `
-- A/Cache.swift
struct Cache { func save(_ x: Int) {}
  func size() -> Int { 1 } }
-- Store/Saver.swift
protocol Saver {
    func save(_ x: Int) // is 1
}
final class Disk {}
-- Store/More.swift
extension Disk: Saver {
    func save(_ x: Int) {} // then 1
    func size() -> Int { 1 } // is 2
}
-- App.swift
struct App {
    let out: Saver?
    func run() {
        out?.save(1) // ask save 1
        let d = Disk()
        print("\(d.size())") // ask size 2
        print(#"" save"#) // text
    }
}`,
}

func treeOf(project string) source.MemoryTree {
	tree := source.MemoryTree{}
	for _, file := range strings.Split(project, "\n-- ")[1:] {
		name, text, _ := strings.Cut(file, "\n")
		tree[name] = []byte(text + "\n")
	}
	return tree
}

// marked gives the places of the lines that match a pattern, with its groups.
func marked(tree source.MemoryTree, pattern string) map[codenav.Place][]string {
	expression := regexp.MustCompile(pattern)
	places := map[codenav.Place][]string{}
	for path, text := range tree {
		for i, line := range strings.Split(string(text), "\n") {
			if groups := expression.FindStringSubmatch(strings.TrimSpace(line)); groups != nil {
				places[codenav.Place{Path: path, Line: i + 1}] = groups
			}
		}
	}
	return places
}

func lookUp(t *testing.T, code *codenav.Codebase, name string, from codenav.Place) codenav.Result {
	t.Helper()
	found, err := code.Lookup(t.Context(), codenav.Query{Name: name, From: from}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func definedAt(found codenav.Result) []string {
	var places []string
	for _, d := range found.Definitions {
		places = append(places, fmt.Sprintf("%s:%d", d.Path, d.Line))
	}
	return places
}

func TestTheCodeLeadsToTheRightDefinition(t *testing.T) {
	for language, project := range projects {
		for ending, text := range map[string]string{"LF": "\n", "CRLF": "\r\n"} {
			t.Run(language+" "+ending, func(t *testing.T) {
				tree := treeOf(project)
				for path, content := range tree {
					tree[path] = []byte(strings.ReplaceAll(string(content), "\n", text))
				}
				checkAnswers(t, tree)
			})
		}
	}
}

func checkAnswers(t *testing.T, tree source.MemoryTree) {
	for from, ask := range marked(tree, `ask (\S+) (\d)$`) {
		found := lookUp(t, codenav.New(lifecycle.Snapshot{}, tree, codenav.Filter{}), ask[1], from)
		var want []string
		for _, mark := range []string{"is ", "then "} {
			for place := range marked(tree, `\b`+mark+ask[2]) {
				want = append(want, fmt.Sprintf("%s:%d", place.Path, place.Line))
			}
		}
		got := definedAt(found)
		if len(want) == 0 || !slices.Equal(got[:min(len(got), len(want))], want) || !found.Definitions[0].Meant {
			t.Errorf("%s from %v: got %v, want the code to lead to %v", ask[1], from, got, want)
		}
	}
}

func TestCommentsAndStringsHoldNoUses(t *testing.T) {
	for language, project := range projects {
		tree := treeOf(project)
		texts := marked(tree, ` text$`)
		for _, use := range lookUp(t, codenav.New(lifecycle.Snapshot{}, tree, codenav.Filter{}), "save", codenav.Place{}).Uses {
			if texts[codenav.Place{Path: use.Path, Line: use.Line}] != nil {
				t.Errorf("%s: %q is no use", language, use.Text)
			}
		}
	}
}

func FuzzLookup(f *testing.F) {
	for _, project := range projects {
		for path, text := range treeOf(project) {
			for cut := 0; cut < len(text); cut += 7 {
				f.Add(path, string(text[:cut]))
				f.Add(path, string(text[cut:]))
			}
		}
	}
	f.Fuzz(func(t *testing.T, path, text string) {
		code := codenav.New(lifecycle.Snapshot{}, source.MemoryTree{path: []byte(text)}, codenav.Filter{})
		lines := strings.Split(text, "\n")
		for line := range lines {
			for _, name := range code.NamesOn(t.Context(), path, line+1) {
				if !strings.HasPrefix(lines[line][name.Column-1:], name.Text) {
					t.Errorf("%+v is not on %q", name, lines[line])
				}
				lookUp(t, code, name.Text, codenav.Place{Path: path, Line: line + 1, Column: name.Column})
			}
		}
	})
}
