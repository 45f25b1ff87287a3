// Package api is the front end for documents that hold schemas without being one: OpenAPI, Swagger,
// AsyncAPI and Kubernetes CRDs. What is known of their layouts and of their own keywords stands here.
//
// A parsed file goes in. A [Description] comes out, which says where the plain schemas are and how to read
// them. Nothing changes the file's tree or the Description afterwards, so positions stay those of the file.
//
//	swagger: "2.0"
//	definitions:
//	  Pet: {type: object}
//
// gives Description{Schemas: "/definitions", Draft4: true}, and package resolve reads Pet as a definition.
//
// AsyncAPI documents and CRDs are only recognised, by [WrappedSchema], so that an error can say which part
// to point at. [OperationsOf] lists the schemas that stand in operations.
package api
