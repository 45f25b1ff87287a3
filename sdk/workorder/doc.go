// Package workorder is the envelope in which an agent is given a job: [WorkOrder], with its parser
// and builder. The code is generated from schemas/workorder.schema.json.
package workorder
