// Package deliverable is the envelope in which an agent returns its work: [AgentDeliverable], with its
// parser and builders. The code is generated from schemas/deliverable.schema.json.
package deliverable
