package submission

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gh-grippy/gh-grippy/forge"
)

// maxStepFailures is how often one write may fail without being refused before
// the rest go on without it.
const maxStepFailures = 3

// A stage is a list of like writes.
type stage struct {
	doing string
	steps []step
	// atHead says that the writes name lines, which only mean something at our head.
	atHead bool
	// optional says that a write may be left behind if the host keeps failing on it.
	optional bool
}

// perform stops at the first batch with a fault.
func (r *run) perform(ctx context.Context, stages ...stage) error {
	for _, s := range stages {
		for batch := range slices.Chunk(s.steps, r.host.strategy.batchSize) {
			r.report(s.doing)
			if s.atHead {
				if moved, err := r.headMoved(ctx); moved || err != nil {
					return err // the next plan has the obstacle
				}
			}
			outcomes := r.send(ctx, batch...)
			if err := r.recordOutcomes(s, batch, outcomes); err != nil {
				return err
			}
			r.progress.Done += len(batch)
		}
	}
	return nil
}

// recordOutcomes notes the refusals in a batch and returns its first fault.
func (r *run) recordOutcomes(s stage, batch []step, outcomes []forge.Outcome) (fault error) {
	for i, outcome := range outcomes {
		err := outcome.Err
		if err == nil {
			r.taken[batch[i].key] = true
			continue
		}
		if isRefusal(err) {
			r.refuse(batch[i].key, err)
			continue
		}
		blamed := s.optional
		if isPartial(err) {
			// Once one part of a request fails, the later ones are not to blame.
			blamed = fault == nil
		}
		if blamed && isTransient(err) && !isRateLimit(err) {
			r.countFailure(batch[i].key, err)
		}
		fault = cmp.Or(fault, err)
	}
	return fault
}

func (r *run) countFailure(key string, err error) {
	r.failures[key]++
	if r.failures[key] == maxStepFailures {
		r.refuse(key, err)
	}
}

func (r *run) refuse(key string, err error) {
	r.refused.byKey[key] = err.Error()
	if key == summaryKey && errors.Is(err, forge.ErrForbidden) {
		r.refused.comments = err.Error()
	}
}

// throttle waits until the interval has passed since the last write.
func (r *run) throttle(ctx context.Context) {
	_ = pause(ctx, r.Interval-time.Since(r.lastWrite)) // once cancelled, the write says so
}

// send makes one request.
func (r *run) send(ctx context.Context, batch ...step) []forge.Outcome {
	r.throttle(ctx)
	writes := make([]forge.Write, len(batch))
	for i, s := range batch {
		writes[i] = s.Write
	}
	outcomes := r.Host.Send(ctx, writes...)
	r.lastWrite = time.Now()
	for _, outcome := range outcomes {
		if outcome.ID != "" {
			r.awaited = append(r.awaited, outcome.ID)
		}
	}
	return outcomes
}
