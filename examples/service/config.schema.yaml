$schema: https://json-schema.org/draft/2020-12/schema
title: Config
type: object
additionalProperties: false
required: [server, routes]
properties:
  # The default {} makes the section appear, with its own defaults, when no file has it.
  server:
    type: object
    default: {}
    additionalProperties: false
    required: [host, port]
    properties:
      host: {type: string, default: localhost}
      port: {type: integer, minimum: 1, maximum: 65535, default: 8080}
  routes:
    description: What the service answers, by path.
    type: object
    propertyNames: {pattern: "^(/[a-z0-9-]+)+$"}
    additionalProperties: {$ref: "#/$defs/route"}
$defs:
  route:
    type: object
    additionalProperties: false
    required: [text, status]
    properties:
      text: {type: string}
      status: {type: integer, minimum: 200, maximum: 599, default: 200}
