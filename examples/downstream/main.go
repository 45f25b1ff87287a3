// Command downstream is a repository that has schemagen as a tool, and commits what it generates.
package main

import (
	"fmt"
	"log"

	"example.com/downstream/order"
)

//go:generate go tool schemagen generate

func main() {
	o, err := order.NewOrder().WithID("A-1").WithStatus(order.StatusOpen).Build()
	if err != nil {
		log.Fatal(err)
	}
	body, err := o.AppendJSON(nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(body))
}
