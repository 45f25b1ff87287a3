module github.com/schemagen-go/schemagen/examples/openapi

go 1.26.0

require github.com/schemagen-go/schemagen v0.0.0

require github.com/rogpeppe/go-internal v1.16.0 // indirect

replace github.com/schemagen-go/schemagen => ../..
