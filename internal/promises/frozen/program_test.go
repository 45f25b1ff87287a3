package frozen

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/schemagen-go/schemagen/schemart"
)

func Example() {
	built := NewOrder().WithID("web-1").WithState(StateOnDashHold).WithPlaced("2026-01-02T03:04:05Z").SetNoteNull().
		AddLine(NewLine().WithCount(2).WithPrice(0.07).WithTaxed(true).WithPart(NewLine().WithCount(1))).
		PutStock("pen", NewLine().WithCount(9)).
		WithPayment(NewPayment().WithCard(NewPaymentCard().WithLast4("1234"))).
		WithContact(NewContact().WithStreet(NewContactStreet().WithStreet("High Street"))).
		WithPlace(Place{Item0: 1.5}).WithData([]int{1}).PutExtraX("x-try", 3).PutExtra("other", "a\n").
		MustBuild()
	body, err := built.AppendJSON(nil)
	fmt.Println(string(body), err)

	order, err := ParseOrder(body)
	placed, _ := order.GetPlaced().Time()
	fmt.Println(err, order.Validate(), placed.Year(), order.GetTags(), order.Note == schemart.Null[string](), order.ExtraX)
	fmt.Println(order.Payment.Variant() == PaymentVariantCard, order.GetPayment().GetCard().GetLast4(), order.Contact.Variant())
	fmt.Println(StateValues(), StateOnHold.IsValid(), order.MaxBodyBytes(), json.Valid(order.JSONSchema()))

	_, err = order.ToBuilder().WithID("1").WithTags("a", "a").AddLine(NewLine()).Build()
	if invalid := new(schemart.ValidationError); errors.As(err, &invalid) {
		for _, v := range invalid.Violations {
			fmt.Println(v.Pointer, v.Keyword)
		}
	}
	var line Line
	fmt.Println(json.Unmarshal([]byte(`"none"`), &line), string(line.NonObject))
	// Output:
	// {"version":"1","id":"web-1","state":"on-hold","placed":"2026-01-02T03:04:05Z","note":null,"lines":[{"count":2,"price":0.07,"part":{"count":1},"taxed":true}],"stock":{"pen":{"count":9}},"payment":{"by":"card","last4":"1234"},"contact":{"street":"High Street"},"place":[1.5],"data":[1],"x-try":3,"other":"a\n"} <nil>
	// <nil> <nil> 2026 [bc] true map[x-try:3]
	// true 1234 Street
	// [open on-hold on_hold] true 2000 true
	// /id pattern
	// /lines/1 required
	// /tags uniqueItems
	// <nil> "none"
}
