package outline

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var samples = map[string]struct {
	source string
	want   []string
}{
	"a.go": {`package a

const limit = 3

type Queue[T any] struct {
	items []T
}

func (q *Queue[T]) Push(
	item T,
) {
	print("}")
}
`, []string{"value limit 3-3", "type Queue 5-7", "function Queue.Push 9-13"}},

	"a.py": {`LIMIT = 3

class Queue:
    async def push(
        self, item,
    ):
        text = """
def not_code():
"""
        return text

def drain(q):  # def comment():
    pass
`, []string{"value LIMIT 1-1", "type Queue 3-10", "function Queue.push 4-10", "function drain 12-13"}},

	"a.ts": {`const limit = 3
export class Queue<T> {
  async push({ item }: Args): Promise<void> {
    if (/[{]/.test(item)) {
      items.forEach(function (x) {
      })
    }
  }
}
export const drain = async (q: Queue) => {
  for (const x of q) { log("}") }
}
function size(
  q: Queue,
): number {
  return 0
}
`, []string{"value limit 1-1", "type Queue 2-9", "function Queue.push 3-8", "function drain 10-12", "function size 13-17"}},

	"a.rs": {`pub const LIMIT: usize = 3;
struct Queue<'a> { name: &'a str }
impl<'a> Display for Queue<'a> {
    fn fmt<T>(&'a self, buffer: [u8; 4]) -> Result
    where T: Clone,
    {
        if c == '{' { return; }
    }
}
`, []string{"value LIMIT 1-1", "type Queue 2-2", "type Queue 3-9", "function Queue.fmt 4-8"}},

	"A.java": {`public class Queue implements Runnable {
    private static final int LIMIT = 3;
    @SuppressWarnings("unused")
    public List<String> drain(int n) throws IOException {
        for (int i = 0; i < n; i++) {
            run(new Runnable() { });
        }
        try (var in = open()) { } catch (IOException e) { }
    }
}
`, []string{"type Queue 1-10", "value Queue.LIMIT 2-2", "function Queue.drain 3-9"}},

	"a.c": {`#define OPEN {
typedef struct {
	int size;
} queue;
/* int hidden(void) { */
static struct node *
pop(queue *q)
{
	if (q->size == 0) { return NULL; }
	else if (q) { }
}
`, []string{"value OPEN 1-1", "type queue 2-4", "function pop 6-11"}},

	"notes.txt": {"func main() {\n}\n", nil},
}

func TestParseFindsDefinitionsAndNothingElse(t *testing.T) {
	for name, sample := range samples {
		for ending, source := range map[string]string{"LF": sample.source, "CRLF": strings.ReplaceAll(sample.source, "\n", "\r\n")} {
			t.Run(name+" "+ending, func(t *testing.T) {
				var got []string
				for _, s := range Parse(name, strings.Split(source, "\n")) {
					got = append(got, fmt.Sprintf("%s %s %d-%d", s.Kind, strings.TrimPrefix(s.Owner+"."+s.Name, "."), s.Start, s.End))
				}
				if diff := cmp.Diff(sample.want, got); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func TestEnclosingPrefersTheFunctionToItsType(t *testing.T) {
	symbols := Parse("a.ts", strings.Split(samples["a.ts"].source, "\n"))
	for line, want := range map[int]string{
		1:  "",
		2:  "export class Queue<T>",
		5:  "async push({ item }: Args): Promise<void>",
		16: "function size( q: Queue, ): number",
	} {
		if got, ok := symbols.Enclosing(line); got.Signature != want || ok != (want != "") {
			t.Errorf("line %d is in %q, want %q", line, got.Signature, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for name, sample := range samples {
		f.Add(name, sample.source)
		f.Add(name, sample.source[:len(sample.source)/2])
		f.Add(name, "")
	}
	f.Fuzz(func(t *testing.T, name, source string) {
		lines := strings.Split(source, "\n")
		for _, s := range Parse(name, lines) {
			if s.Start < 1 || s.End < s.Start || s.End > len(lines) {
				t.Errorf("%+v is not within %d lines", s, len(lines))
			}
		}
	})
}
