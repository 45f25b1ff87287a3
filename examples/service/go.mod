module github.com/schemagen-go/schemagen/examples/service

go 1.26.0

require (
	github.com/schemagen-go/schemagen v0.0.0
	go.yaml.in/yaml/v3 v3.0.6
)

replace github.com/schemagen-go/schemagen => ../..
