package fakegitlab

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// GlabEnv signs the real glab in here, in a home of its own, and skips the test
// without glab. The variables keep it from calling any other host.
func (s *Server) GlabEnv(token string) []string {
	s.t.Helper()
	if _, err := exec.LookPath("glab"); err != nil {
		s.t.Skip("glab is not installed")
	}
	home := s.t.TempDir()
	host, prefix, _ := strings.Cut(s.Host, "/")
	settings := fmt.Sprintf("check_update: false\ntelemetry: false\nhost: %[1]q\nhosts:\n  %[1]q:\n"+
		"    api_host: %[1]q\n    api_protocol: http\n    subfolder: %q\n    token: %q\n", host, prefix, token)
	s.check(os.WriteFile(filepath.Join(home, "config.yml"), []byte(settings), 0o600))
	return []string{"GLAB_CONFIG_DIR=" + home, "GLAB_CHECK_UPDATE=false", "GLAB_SEND_TELEMETRY=false", "NO_COLOR=1"}
}
