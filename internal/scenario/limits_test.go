package scenario

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
)

func TestInputPastALimitIsRefusedWithTheLimit(t *testing.T) {
	t.Parallel()
	repo := gitrepo.New(t).Write("min.js", strings.Repeat("x;", 1<<20))
	u := newUser(t).In(repo.Dir)
	var tools, files strings.Builder
	for i := range 21 {
		fmt.Fprintf(&tools, `{"source": {"name": "t%d"}, "message": "m"}`+"\n", i)
	}
	for i := range 50_001 {
		fmt.Fprintf(&files, "--- /dev/null\n+++ b/f%d\n@@ -0,0 +1 @@\n+x\n", i)
	}
	const onMinified = `{"message": "m", "location": {"path": "min.js", "range": {"start": {"line": 1}}}}` + "\n"

	for _, tc := range []struct{ command, input, want string }{
		{"diff --patch -", strings.Repeat("\n", 2_500_001), "2500000 lines"},
		{"diff --patch -", files.String(), "50000 files"},
		{"import --file -", `{"diagnostics": [` + strings.Repeat("{},", 1_000_000) + "{}]}", "1000000 values"},
		{"import --file -", `{"a": ` + strings.Repeat("[", 10_001), "max depth"},
		{"import --file -", tools.String(), "20 tools"},
		{"import --file -", strings.Repeat(onMinified, 100), "32 MiB at min.js"},
	} {
		u.Piping(tc.input).Try(strings.Fields(tc.command)...).Exits(1).Says(tc.want)
	}
}

func TestARepositorysPatternsCannotStallAReview(t *testing.T) {
	t.Parallel()
	endless := strings.Repeat("{a,a}", 40) + "b"
	repo := gitrepo.New(t).Write(".grippy.yml", "ignore: ['"+endless+"']\n").Write(".gitattributes", endless+" binary\n")
	repo.Commit("Start")
	repo.Write(strings.Repeat("a", 50), "x\n")
	newUser(t).In(repo.Dir).Run("review", "--no-model").Says(".grippy.yml:1", "several patterns")
}

func TestAFileThatDoesNotFitInTheChangeIsNamedAndTheRestIsRead(t *testing.T) {
	t.Parallel()
	many := strings.Repeat("\n", 850_000)
	repo := gitrepo.New(t).Write("a.txt", many).Write("aa.txt", many).Write("b.txt", many).Write("c.txt", "<<<<<<< ours\n")
	repo.Git("add", "a.txt")
	newUser(t).In(repo.Dir).Run("review", "--no-model").
		Says(`no check read 1 file, such as "b.txt"`, "2500000 lines").Prints("c.txt:1")
}
