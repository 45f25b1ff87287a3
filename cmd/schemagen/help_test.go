package main

import (
	"strings"
	"testing"
)

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, command := range commands {
		if cmd := command(&globalFlags{}); !strings.Contains(cmd.Example, "schemagen "+cmd.Name()) {
			t.Errorf("the help of %s shows no use of it", cmd.Name())
		}
	}
}
