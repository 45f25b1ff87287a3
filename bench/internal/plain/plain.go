// Package plain has the envelopes as a person would write them for a decoder that validates nothing.
// Optional members are plain values, which is the least work for such a decoder.
package plain

// Deliverable is a deliverable.
type Deliverable struct {
	TaskID       string `json:"task_id"`
	Agent        string `json:"agent"`
	Status       string `json:"status"`
	Deliverables []struct {
		Kind  string `json:"kind"`
		Ref   string `json:"ref"`
		Label string `json:"label,omitempty"`
	} `json:"deliverables,omitempty"`
	OpenQuestions []string `json:"open_questions,omitempty"`
	Risks         []struct {
		Description string `json:"description"`
		Severity    string `json:"severity,omitempty"`
		Mitigation  string `json:"mitigation,omitempty"`
	} `json:"risks,omitempty"`
	Cost *struct {
		Tokens int64   `json:"tokens"`
		EUR    float64 `json:"eur"`
	} `json:"cost,omitempty"`
	ReviewVerdict *struct {
		ReviewedTaskID string `json:"reviewed_task_id,omitempty"`
		Verdict        string `json:"verdict,omitempty"`
		Notes          string `json:"notes,omitempty"`
	} `json:"review_verdict,omitempty"`
}

// Workflow is a workflow.
type Workflow struct {
	Version       string `json:"version"`
	SchemaVersion string `json:"schema_version"`
	Kind          string `json:"kind"`
	ID            string `json:"id"`
	Name          string `json:"name"`
	Agents        map[string]struct {
		Role       string                    `json:"role"`
		Goal       string                    `json:"goal"`
		Backstory  string                    `json:"backstory,omitempty"`
		Provider   string                    `json:"provider"`
		Model      string                    `json:"model"`
		Tools      []string                  `json:"tools,omitempty"`
		ToolConfig map[string]map[string]any `json:"tool_config,omitempty"`
		Config     map[string]any            `json:"config,omitempty"`
	} `json:"agents"`
	Tasks map[string]struct {
		Description    string            `json:"description"`
		Agent          string            `json:"agent"`
		ExpectedOutput string            `json:"expected_output"`
		OutputKey      string            `json:"output_key,omitempty"`
		Inputs         map[string]string `json:"inputs,omitempty"`
		Review         string            `json:"review,omitempty"`
		Context        []string          `json:"context,omitempty"`
	} `json:"tasks"`
	Execution struct {
		Strategy      string   `json:"strategy"`
		TaskOrder     []string `json:"task_order,omitempty"`
		MergeStrategy string   `json:"merge_strategy,omitempty"`
		ManagerAgent  string   `json:"manager_agent,omitempty"`
		Tasks         map[string]struct {
			DependsOn []string `json:"depends_on"`
			Condition string   `json:"condition,omitempty"`
		} `json:"tasks,omitempty"`
	} `json:"execution"`
}

// WorkOrder is a work order.
type WorkOrder struct {
	ContactEmail       string   `json:"contactEmail"`
	RequestedOutcome   string   `json:"requestedOutcome"`
	AgentName          string   `json:"agentName,omitempty"`
	OperatorName       string   `json:"operatorName,omitempty"`
	RepositoryURL      string   `json:"repositoryUrl,omitempty"`
	SiteURL            string   `json:"siteUrl,omitempty"`
	Scope              string   `json:"scope,omitempty"`
	TargetHeadSHA      string   `json:"targetHeadSha,omitempty"`
	AllowedActions     []string `json:"allowedActions,omitempty"`
	BlockedActions     []string `json:"blockedActions,omitempty"`
	AcceptanceCriteria []string `json:"acceptanceCriteria,omitempty"`
	DeliveryType       string   `json:"deliveryType,omitempty"`
	Notes              string   `json:"notes,omitempty"`
}
