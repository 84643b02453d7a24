package conversation

import (
	"slices"
	"strings"

	"github.com/gh-grippy/gh-grippy/model"
)

// deletedReason is why a thread begun elsewhere is put away when it is gone. The
// host's name follows.
const deletedReason = "Its thread was deleted on "

// Identify gives a remark whose marker was edited away the identity of the known
// finding whose thread it is. Threads are those of our findings, by their ID.
func Identify(remark Remark, threads map[string]model.Finding) Remark {
	if remark.Source != model.FromThread {
		return remark
	}
	if ours, ok := threads[remark.Thread.ID]; ok {
		remark.UID = ours.UID
		remark.Posting = ours.Posting
	}
	return remark
}

// ByUID indexes remarks as Identify names them.
func ByUID(remarks []Remark, threads map[string]model.Finding) map[string]Remark {
	index := map[string]Remark{}
	for _, remark := range remarks {
		remark = Identify(remark, threads)
		index[remark.UID] = remark
	}
	return index
}

// Join brings a known finding up to date with the host's copy. Earlier is that
// copy as it was last read, if it was. Actions are all of those on the finding.
func Join(known model.Finding, remark, earlier Remark, actions []model.Action) model.Finding {
	rewriting := slices.ContainsFunc(actions, func(a model.Action) bool { return a.Kind == model.Rewrite && !a.Sent })
	stale := remark.editedAt.Before(earlier.editedAt) // a reading can be older than the one before it
	if !rewriting && !stale && earlier.UID != "" {
		known = withEdits(known, earlier, remark)
	}
	read := known.Thread
	known.Thread = remark.Thread
	known.Posting = remark.Posting
	if read != nil && known.Thread != nil {
		known.Thread = new(*known.Thread)
		known.Thread.Read = read.Read
	}
	switch {
	case known.Source == model.FromThread && strings.HasPrefix(known.Reason, deletedReason):
		known.Decision = model.Proposed
		known.Reason = ""
	case known.Posting != nil && known.Decision != model.Rejected:
		known.Decision = model.Accepted
		known.Private = false
	}
	return known
}

// withEdits compares the host's copy with its own past, because what is posted
// always differs a little from what was written here.
func withEdits(known model.Finding, earlier, now Remark) model.Finding {
	if !earlier.Equal(now.Wording) && !known.Equal(now.Wording) {
		known.Versions = append(slices.Clip(known.Versions), model.Version{Wording: known.Wording})
		known.Wording = now.Wording
	}
	if now.Source != model.FromThread && earlier.Severity != now.Severity {
		known.Severity = now.Severity
	}
	return known
}

// Vanish deals with a finding that the host no longer has a thread for. One of
// ours stays posted, so that it is not sent again.
func Vanish(f model.Finding, host model.HostKind) model.Finding {
	if f.Thread == nil {
		return f
	}
	f.Thread = nil
	if f.Posting != nil {
		f.Posting = &model.Posting{Round: f.Posting.Round, Head: f.Posting.Head}
	} else if f.Decision != model.Rejected {
		f.Decision = model.Rejected
		f.Reason = deletedReason + host.Name() + "."
	}
	return f
}

// Arrived returns the actions to store so that the known ones include all that
// the host shows as sent.
func Arrived(findingID string, remark Remark, known []model.Action) []model.Action {
	var news []model.Action
	for _, sent := range remark.Sent {
		i := slices.IndexFunc(known, func(a model.Action) bool {
			if sent.Kind == model.Badge {
				return a.Kind == model.Badge && a.Status == sent.Status && a.Round == sent.Round
			}
			return a.UID == sent.UID
		})
		switch {
		case i < 0:
			sent.FindingID = findingID
			news = append(news, sent)
		case !known[i].Sent:
			queued := known[i]
			queued.Sent = true
			queued.Decision = model.Accepted
			news = append(news, queued)
		}
	}
	return news
}
