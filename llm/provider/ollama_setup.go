package provider

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/ollama/ollama/api"
)

// pullTimeout is far above a large model on a slow line.
const pullTimeout = 48 * time.Hour

// Progress says how far a download has come.
type Progress struct {
	Status string
	// Done and Total are bytes, over the layers announced so far.
	Done, Total int64
}

// PullModel has Ollama download c.Model. A cancelled download resumes.
func PullModel(ctx context.Context, c Config, report func(Progress)) error {
	o, err := newOllama(c.withDefaults())
	if err != nil {
		return err
	}
	var progress Progress
	layers := map[string]api.ProgressResponse{}
	return o.once(ctx, &call{unbounded: true}, pullTimeout, func(ctx context.Context) error {
		err := o.api.Pull(ctx, &api.PullRequest{Model: c.Model}, func(layer api.ProgressResponse) error {
			if earlier := layers[layer.Digest]; layer.Digest != "" {
				layer.Completed = max(layer.Completed, earlier.Completed) // a line may leave it out
				progress.Done += layer.Completed - earlier.Completed
				progress.Total += layer.Total - earlier.Total
				layers[layer.Digest] = layer
			}
			progress.Status = o.quote(layer.Status)
			report(progress)
			return nil
		})
		if err == nil && progress.Status != "success" {
			return errors.New("the download broke off; try again to resume it")
		}
		return ollamaFault(err)
	})
}

// OllamaIsLocal reports whether c's Ollama would run on this machine.
func OllamaIsLocal(c Config) bool {
	o, err := newOllama(c.withDefaults())
	return err == nil && o.local()
}

// StartOllama runs `ollama serve` at c's address, logging to log, and returns
// its process id once it answers. The server outlives this program.
func StartOllama(ctx context.Context, c Config, log *os.File) (pid int, err error) {
	o, err := newOllama(c.withDefaults())
	if err != nil {
		return 0, err
	}
	serve := exec.Command("ollama", "serve")
	serve.Env = append(os.Environ(), "OLLAMA_HOST="+o.url.Host)
	serve.Dir = os.TempDir() // so that it does not hold on to the repository
	serve.Stdout = log
	serve.Stderr = log
	serve.SysProcAttr = detached()
	if err := serve.Start(); err != nil {
		return 0, fmt.Errorf("start Ollama: %w", err)
	}
	ctx, exited := context.WithCancelCause(ctx)
	defer exited(nil)
	go func() {
		_ = serve.Wait() // its state says the same, and a clean exit is a failure too
		exited(fmt.Errorf("it ended with %s", serve.ProcessState))
	}()

	_, err = backoff.Retry(ctx, func() (struct{}, error) { return struct{}{}, o.lookUp(ctx, o.api.Heartbeat) },
		backoff.WithBackOff(backoff.NewConstantBackOff(50*time.Millisecond)), backoff.WithMaxElapsedTime(time.Minute))
	if err != nil {
		_ = serve.Process.Kill() // it may have exited already
		return 0, fmt.Errorf("start Ollama: %w; see %s", err, log.Name())
	}
	return serve.Process.Pid, nil
}
