package workflow

// Canonical returns the spelling to write: [KindAgentWorkflow] for the older [KindAgentDashWorkflow],
// and any other value as it is. Parsing keeps the spelling of the document.
func (v Kind) Canonical() Kind {
	if v == KindAgentDashWorkflow {
		return KindAgentWorkflow
	}
	return v
}
