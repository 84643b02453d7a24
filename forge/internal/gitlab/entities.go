package gitlab

import "time"

// These are the parts of GitLab's REST entities that a review needs. A null leaves
// a field zero.

type user struct {
	ID       int64
	Username string
}

type project struct {
	PathWithNamespace string `json:"path_with_namespace"`
	DefaultBranch     string `json:"default_branch"`
	MergeMethod       string `json:"merge_method"`
	SquashOption      string `json:"squash_option"`
	MustResolve       bool   `json:"only_allow_merge_if_all_discussions_are_resolved"`
	MustPass          bool   `json:"only_allow_merge_if_pipeline_succeeds"`
}

type mergeRequest struct {
	IID                            int64
	Title, Description, State, SHA string
	Draft, Squash                  bool
	Author                         user
	Labels                         []string
	References                     struct{ Full string }

	ProjectID       int64     `json:"project_id"`
	SourceProjectID int64     `json:"source_project_id"`
	SourceBranch    string    `json:"source_branch"`
	TargetBranch    string    `json:"target_branch"`
	WebURL          string    `json:"web_url"`
	CreatedAt       time.Time `json:"created_at"`
	AutoMerge       bool      `json:"merge_when_pipeline_succeeds"`

	// A list of merge requests lacks the rest.
	DiffRefs            diffRefs  `json:"diff_refs"`
	ChangesCount        string    `json:"changes_count"`
	DetailedMergeStatus string    `json:"detailed_merge_status"`
	HasConflicts        bool      `json:"has_conflicts"`
	HeadPipeline        *pipeline `json:"head_pipeline"`
	User                struct {
		CanMerge bool `json:"can_merge"`
	}
}

type diffRefs struct {
	BaseSHA  string `json:"base_sha"`
	StartSHA string `json:"start_sha"`
	HeadSHA  string `json:"head_sha"`
}

type commit struct {
	ID, Message  string
	AuthorName   string    `json:"author_name"`
	AuthoredDate time.Time `json:"authored_date"`
	ParentIDs    []string  `json:"parent_ids"`
}

type fileDiff struct {
	Diff        string
	OldPath     string `json:"old_path"`
	NewPath     string `json:"new_path"`
	NewFile     bool   `json:"new_file"`
	RenamedFile bool   `json:"renamed_file"`
	DeletedFile bool   `json:"deleted_file"`
}

type discussion struct {
	ID    string
	Notes []note
}

type note struct {
	ID                           int64
	Body                         string
	Author                       user
	System, Resolvable, Resolved bool
	Position                     position

	ResolvedBy user      `json:"resolved_by"`
	CreatedAt  time.Time `json:"created_at"`
	UpdatedAt  time.Time `json:"updated_at"`
}

type draftNote struct {
	ID           int64
	Note         string
	Position     position
	DiscussionID string `json:"discussion_id"`
}

// A position is sent as well as read.
type position struct {
	diffRefs
	PositionType string    `json:"position_type"`
	OldPath      string    `json:"old_path"`
	NewPath      string    `json:"new_path"`
	OldLine      int       `json:"old_line,omitempty"`
	NewLine      int       `json:"new_line,omitempty"`
	LineRange    lineRange `json:"line_range,omitzero"`
}

type lineRange struct {
	Start rangeEnd `json:"start"`
	End   rangeEnd `json:"end"`
}

// A rangeEnd leaves out the line numbers, for which some versions answer 400.
type rangeEnd struct {
	LineCode string `json:"line_code"`
	Type     string `json:"type,omitempty"`
}

type reviewer struct {
	User  user
	State string
}

type pipeline struct {
	ID               int64
	SHA, Ref, Status string
	ProjectID        int64  `json:"project_id"`
	WebURL           string `json:"web_url"`
	YAMLErrors       string `json:"yaml_errors"`
}

// A job may be a bridge, which starts another pipeline.
type job struct {
	ID            int64
	Name, Status  string
	AllowFailure  bool   `json:"allow_failure"`
	FailureReason string `json:"failure_reason"`
	WebURL        string `json:"web_url"`
}
