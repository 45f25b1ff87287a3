// Package api is the front end for documents that hold schemas without being one: OpenAPI, Swagger,
// AsyncAPI and Kubernetes CRDs. It knows their layouts. Package plain, below it, knows their keywords.
//
// A parsed file goes in. [Describe] recognises it, and [Description.Read] gives its [Contents]: a list of
// entries, each of which is a schema with a name and a position. For
//
//	paths:
//	  /pets:
//	    post:
//	      operationId: createPet
//	      parameters: [{name: dry, in: query, schema: {type: boolean}}]
//	      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
//	components: {schemas: {Pet: {type: object}}}
//
// they are Pet and CreatePetRequest, which stand in the file, and CreatePetParams, which is made up here.
// Package resolve reads each as a definition. The file's tree is never changed.
package api
