package scenario

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/gh-grippy/gh-grippy/internal/doctor"
	"github.com/gh-grippy/gh-grippy/internal/testkit/fakemodel"
	"github.com/gh-grippy/gh-grippy/internal/testkit/gitrepo"
)

// newcomer is a user with one small edit to review.
func newcomer(t *testing.T) user {
	t.Helper()
	repo := gitrepo.New(t)
	repo.Write("greet.go", "package greet\n").Commit("Begin")
	repo.Write("greet.go", "package greet\n\nfunc Hello() string { return \"hello\" }\n")
	return newUser(t).In(repo.Dir)
}

// having is the same user with only these programs installed.
func (u user) having(programs ...string) user {
	u.t.Helper()
	bin := u.t.TempDir()
	for _, program := range programs {
		path, err := exec.LookPath(program)
		if err == nil {
			err = os.Symlink(path, filepath.Join(bin, filepath.Base(path)))
		}
		if err != nil {
			u.t.Skipf("needs %s: %v", program, err)
		}
	}
	return u.With("PATH=" + bin)
}

func TestWithoutOllamaTheWorkbenchShowsTheInstallCommand(t *testing.T) {
	newcomer(t).having("git").Open().
		Sees("func Hello", "install Ollama").
		Press("M").Sees("not installed yet", doctor.OllamaInstallCommand()).
		Quit()
}

func TestAModelIsDownloadedOnlyOnConsentAndThenReviews(t *testing.T) {
	server := fakemodel.Start(t)
	server.Uninstall(fakemodel.DefaultModel)
	u := newcomer(t).having("git").With(server.Env()...)

	screen := u.Open().Sees("download qwen3.5:9b")
	u.Run("doctor").Prints("ollama pull qwen3.5:9b")
	screen.Press("M").Sees("PASS").Quit()
	if asked := server.Requests(); len(asked) == 0 || asked[0].Model != "qwen3.5:9b" {
		t.Errorf("the new model was asked %d times", len(asked))
	}
}

func TestAFailedDownloadSaysWhyAndIsOfferedAgain(t *testing.T) {
	newcomer(t).having("git").With(fakemodel.Start(t).Env()...).Open("--model", "missing:1b").
		Sees("download missing:1b").
		Press("M").Sees("file does not exist").
		Press("j").Sees("download missing:1b").
		Quit()
}

func TestAnInstalledOllamaIsStartedOnConsent(t *testing.T) {
	u := newcomer(t).having("git", "ollama").With("OLLAMA_NO_CLOUD=1")
	screen := u.Open().Sees("Ollama is not running").Press("M").Sees("stays on after you quit")
	pid, _ := strconv.Atoi(regexp.MustCompile(`as process (\d+)`).FindStringSubmatch(screen.Screen())[1])
	server, err := os.FindProcess(pid)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = server.Kill() }()

	screen.Sees("M downloads qwen3.5:9b").Quit()
	u.Run("doctor").Prints("Ollama has no model to use")
}

type checkup struct{ Name, Status, Detail, Remedy string }

func checkups(o outcome) map[string]checkup {
	byName := map[string]checkup{}
	for _, c := range decode[[]checkup](o) {
		byName[c.Name] = c
	}
	return byName
}

func TestDoctorSaysHowToMendWhatIsMissing(t *testing.T) {
	got := checkups(newcomer(t).having("git").Run("doctor", "--json"))
	for name, remedy := range map[string]string{
		"settings": "", "git": "", "store": "",
		"github": "gh auth login", "model": doctor.OllamaInstallCommand(), "voice": "whisper.cpp",
	} {
		if c := got[name]; (c.Status == "ok") != (remedy == "") || !strings.Contains(c.Remedy, remedy) {
			t.Errorf("%s: %+v, want the remedy %q", name, c, remedy)
		}
	}
}

func TestDoctorFailsWhenReviewingCannotWork(t *testing.T) {
	u := newUser(t).having()
	u.Configure("modl: x\n")
	writeFile(t, u.StorePath(), strings.Repeat("not a database\n", 100))
	got := checkups(u.Try("doctor", "--json").Exits(1))
	for _, name := range []string{"settings", "git", "store"} {
		if got[name].Status != "error" || got[name].Remedy == "" {
			t.Errorf("%s: %+v", name, got[name])
		}
	}
}

func TestDoctorTriesAHostedModelsKeyAndSaysWhereCodeGoes(t *testing.T) {
	server := fakemodel.Start(t)
	u := newUser(t).With("GRIPPY_PROVIDER=anthropic", "GRIPPY_MODEL="+fakemodel.DefaultModel, "ANTHROPIC_BASE_URL="+server.URL)
	u.Run("doctor").Prints("set ANTHROPIC_API_KEY")
	u.With("ANTHROPIC_API_KEY=revoked").Run("doctor").Prints("refused it; check ANTHROPIC_API_KEY")
	u.With("ANTHROPIC_API_KEY=" + fakemodel.Key).Run("doctor").Prints("code goes to 127.0.0.1")
}

func TestASettingIsMendedSetAndReadFromTheCommandLine(t *testing.T) {
	u := newUser(t)
	u.Configure("# mine\neffort: depp\n")
	u.Try("config", "list").Exits(1).Says("config.yml:2", `the nearest is "deep"`)
	u.Run("config", "set", "effort", "deep")
	u.Run("config", "get", "effort").Prints("deep\n")
	u.Run("config", "list").Prints("effort\tdeep\n", "hook.timeout\t20s\n")
	u.Run("config", "get", "concurrency", "--jq", ".value + 1").Prints("1\n")
	u.With("GRIPPY_THEME=dark").Run("config", "set", "theme", "light").Says("GRIPPY_THEME overrides it")
	u.Try("config", "set", "hook.timout", "1s").Exits(1).Says(`"hook.timeout"`)
	u.Try("config", "sett").Exits(1)
}
