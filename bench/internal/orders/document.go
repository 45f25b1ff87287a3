// Package orders has generated code for a plain schema, and for copies of it that each add one keyword.
package orders

import "fmt"

// Document returns an order of 18 KB that is valid under all the schemas. Its lines are goods and labour in
// an irregular order, and the member that tells them apart is the first in some and the last in others.
func Document() []byte {
	data := []byte(`{"id":"order-1","kind":"post","address":"12 Harbour Road","city":"Wellington","lines":[`)
	for i := range 186 {
		if i > 0 {
			data = append(data, ',')
		}
		own := fmt.Sprintf(`"sku":"SKU-%05d"`, i)
		if i*i%7 < 2 {
			own = fmt.Sprintf(`"service":"fit-%03d"`, i)
		}
		shared := fmt.Sprintf(`"name":"Oak shelf, size %d","quantity":%d,"price":%d.5,"tags":["home","wood"]`, i, 1+i%9, 10+i)
		if i%2 == 0 {
			data = fmt.Appendf(data, "{%s,%s}", own, shared)
		} else {
			data = fmt.Appendf(data, "{%s,%s}", shared, own)
		}
	}
	return append(data, "]}"...)
}
