// Package shipping is an API that is described in OpenAPI, with its generated types and bodies to parse.
package shipping

import (
	_ "embed"
	"fmt"
	"strings"
)

// Description is the OpenAPI document.
//
//go:embed openapi.yaml
var Description []byte

const (
	// byCard has every optional member.
	byCard = `{"id":"3f2b8c1e-7a4d-4e9b-b1c6-%012x","reference":"NL-%06d","service":"express","ready_at":"2026-03-14T09:30:00Z",` +
		`"note":"Ring twice, and leave it with the café next door.","labels":["gift","insured"],` +
		`"recipient":{"name":"Goods Inwards","email":"inwards@example.com","street":"12 Harbour Road","city":"Rotterdam","postcode":"3011 AA","country":"NL"},` +
		`"parcels":[{"contents":"Ceramic bowls","grams":2400,"value":89.5,"fragile":true},{"contents":"Linen napkins","grams":350,"value":24}],` +
		`"payment":{"method":"card","last4":"4242","network":"visa"}}`
	// byInvoice has nulls, and its tag comes last.
	byInvoice = `{"id":"9d41f6a0-52c3-4b7e-8f10-%012x","reference":"IE-%06d","service":"economy","ready_at":"2026-03-15T16:45:10+01:00","note":null,` +
		`"recipient":{"name":"Front Desk","street":"Unit 4, Mill Lane","city":"Galway","postcode":null,"country":"IE"},` +
		`"parcels":[{"contents":"Printed catalogues","grams":11800}],` +
		`"payment":{"account":700412,"due":"2026-04-30","method":"invoice"}}`
)

// Document returns a valid Batch of so many shipments.
func Document(count int) []byte {
	shipments := make([]string, count)
	for i := range shipments {
		shipments[i] = fmt.Sprintf([]string{byCard, byInvoice}[i%2], i, i)
	}
	return []byte(`{"shipments":[` + strings.Join(shipments, ",") + `]}`)
}
