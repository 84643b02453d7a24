package fakegitlab

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/gh-grippy/gh-grippy/internal/testkit/fakehost"
)

// A Job is one of a pipeline.
type Job struct {
	Name string
	// Status is success, failed, running, manual or another of GitLab's words.
	Status, Log  string
	AllowFailure bool
	// Bridge makes it start another pipeline. It is then listed apart, and has no log.
	Bridge bool

	id int64
}

type pipeline struct {
	id   int64
	mr   *MergeRequest
	head string
	jobs []*Job
}

// SetJob adds a job to the pipeline of the head commit, or runs one of that name again.
func (m *MergeRequest) SetJob(job Job) {
	defer m.s.lock()()
	p := m.headPipeline()
	if p == nil || p.head != m.latest().head {
		p = &pipeline{id: m.s.newID(), mr: m, head: m.latest().head}
		m.Project.pipelines = append(m.Project.pipelines, p)
	}
	job.id = m.s.newID()
	p.jobs = append(fakehost.Filter(p.jobs, func(old *Job) bool { return old.Name != job.Name }), &job)
}

// headPipeline is the last one, which after a push is still that of the old head.
func (m *MergeRequest) headPipeline() *pipeline {
	for _, p := range slices.Backward(m.Project.pipelines) {
		if p.mr == m {
			return p
		}
	}
	return nil
}

func (p *pipeline) status() string {
	if p == nil {
		return ""
	}
	for _, status := range []string{"running", "failed"} {
		if slices.ContainsFunc(p.jobs, func(j *Job) bool { return j.Status == status && !j.AllowFailure }) {
			return status
		}
	}
	return "success"
}

func (p *pipeline) object() object {
	if p == nil {
		return nil
	}
	return object{
		"id": p.id, "project_id": p.mr.Project.ID, "sha": p.head, "ref": p.mr.ref(), "status": p.status(),
		"web_url": fmt.Sprint(p.mr.Project.URL(), "/-/pipelines/", p.id),
	}
}

func (c *call) jobObject(j *Job) object {
	job := object{
		"id": j.id, "name": j.Name, "stage": "test", "status": j.Status, "allow_failure": j.AllowFailure,
		"web_url": fmt.Sprint(c.project.URL(), "/-/jobs/", j.id),
	}
	if j.Status == "failed" {
		job["failure_reason"] = "script_failure"
	}
	return job
}

// listJobs gives the newest first.
func (c *call) listJobs(bridges bool) {
	at := slices.IndexFunc(c.project.pipelines, func(p *pipeline) bool { return p.id == c.pathID("pipeline_id") })
	if at < 0 {
		c.notFound()
		return
	}
	jobs := fakehost.Filter(c.project.pipelines[at].jobs, func(j *Job) bool { return j.Bridge == bridges })
	slices.Reverse(jobs)
	c.replyPage(fakehost.Objects(jobs, c.jobObject))
}

// job is nil once it has answered.
func (c *call) job() *Job {
	for _, p := range c.project.pipelines {
		for _, j := range p.jobs {
			if j.id == c.pathID("job_id") && !j.Bridge {
				return j
			}
		}
	}
	c.notFound()
	return nil
}

func (c *call) getTrace() {
	if j := c.job(); j != nil {
		c.replyText(j.Log)
	}
}

func (c *call) retryJob() {
	j := c.job()
	switch {
	case j == nil:
	case j.Status == "running", c.access != Developer:
		c.refuse(http.StatusForbidden, "403 Forbidden - Job is not retryable")
	default:
		*j = Job{Name: j.Name, Status: "running", AllowFailure: j.AllowFailure, id: c.newID()}
		c.reply(http.StatusCreated, c.jobObject(j))
	}
}
