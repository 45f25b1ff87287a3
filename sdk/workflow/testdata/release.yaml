version: "1.0"
schema_version: 1.0.0
kind: agent-workflow
id: release_notes
name: Release notes

agents:
  writer:
    role: Technical writer
    goal: Explain what changed
    provider: ollama
    model: local

tasks:
  collect:
    description: List the merged changes.
    agent: writer
    expected_output: One change a line
  draft:
    description: Write the notes.
    agent: writer
    expected_output: Markdown
    inputs:
      changes: "{{tasks.collect.output}}"
  risks:
    description: Find the changes that may break users.
    agent: writer
    expected_output: One risk a line
    context: [collect]
  publish:
    description: Join the notes and the risks.
    agent: writer
    expected_output: Markdown
    context: [draft, risks]

execution:
  strategy: parallel
