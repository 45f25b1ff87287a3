package vet

import (
	"go/ast"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// checkSchemaBytes reports the []byte of a JSONSchema method in a place from which it is encoded as JSON, and so as
// base64. It follows the variables that are declared with such a call.
func (c *checker) checkSchemaBytes(at inspector.Cursor) {
	x, isExpression := at.Node().(ast.Expr)
	if !isExpression || !c.isSchemaBytes(x) {
		return
	}
	target := assignedTo(at, x)
	if name, isName := target.(*ast.Ident); isName && c.TypesInfo.Defs[name] != nil {
		declared := c.TypesInfo.Defs[name]
		c.schemas[declared] = isBytes(declared.Type())
		return
	}
	if c.isEncodedPlace(target) || c.isEncodedArgument(at.Parent().Node()) || c.isEncodedElement(at, x) {
		c.report(x, "schema", "JSONSchema returns a []byte, which is sent as base64 from here; use envelope.Schema or json.RawMessage")
	}
}

func (c *checker) isSchemaBytes(x ast.Expr) bool {
	switch x := x.(type) {
	case *ast.Ident:
		return c.schemas[c.TypesInfo.Uses[x]]
	case *ast.CallExpr:
		callee := typeutil.StaticCallee(c.TypesInfo, x)
		return callee != nil && c.ImportObjectFact(callee, new(schemaFact))
	}
	return false
}

// assignedTo returns what stands on the left of x in an assignment or a declaration, or nil.
func assignedTo(at inspector.Cursor, x ast.Expr) ast.Expr {
	_, i := at.ParentEdge()
	switch parent := at.Parent().Node().(type) {
	case *ast.AssignStmt:
		if i < len(parent.Rhs) && parent.Rhs[i] == x {
			return parent.Lhs[i]
		}
	case *ast.ValueSpec:
		return parent.Names[i]
	}
	return nil
}

// isEncodedPlace is true for a field or an entry of a map that would hold the bytes as they are.
func (c *checker) isEncodedPlace(target ast.Expr) bool {
	switch target := target.(type) {
	case *ast.SelectorExpr:
		return isAny(c.TypesInfo.TypeOf(target))
	case *ast.IndexExpr:
		return isMapOfAny(c.TypesInfo.TypeOf(target.X))
	}
	return false
}

// isEncodedArgument knows the functions of encoding/json, and the option of OpenAI's and Anthropic's SDKs.
func (c *checker) isEncodedArgument(parent ast.Node) bool {
	call, isCall := parent.(*ast.CallExpr)
	if !isCall {
		return false
	}
	callee := typeutil.StaticCallee(c.TypesInfo, call)
	if callee == nil {
		return false
	}
	switch callee.FullName() {
	case "encoding/json.Marshal", "encoding/json.MarshalIndent", "(*encoding/json.Encoder).Encode":
		return true
	}
	return callee.Name() == "WithJSONSet"
}

// isEncodedElement is true within a literal, for the value of a map of any, and for a field that is an any or a []byte
// with a json tag.
func (c *checker) isEncodedElement(at inspector.Cursor, x ast.Expr) bool {
	pair, isPair := at.Parent().Node().(*ast.KeyValueExpr)
	if !isPair || pair.Value != x {
		return false
	}
	literal := c.TypesInfo.TypeOf(at.Parent().Parent().Node().(*ast.CompositeLit))
	if pointer, isPointer := literal.Underlying().(*types.Pointer); isPointer {
		literal = pointer.Elem() // as in []*T{{…}}
	}
	fields, isStruct := literal.Underlying().(*types.Struct)
	if !isStruct {
		return isMapOfAny(literal)
	}
	for i := range fields.NumFields() {
		if field := fields.Field(i); field.Name() == pair.Key.(*ast.Ident).Name {
			hasTag := reflect.StructTag(fields.Tag(i)).Get("json") != ""
			holdsBytes := hasTag && isBytes(field.Type())
			return isEncoded(fields, i) && (isAny(field.Type()) || holdsBytes)
		}
	}
	return false
}

func isAny(t types.Type) bool { return t != nil && types.IsInterface(t) }

func isBytes(t types.Type) bool { return types.Identical(t, types.NewSlice(types.Typ[types.Byte])) }

func isMapOfAny(t types.Type) bool {
	m, isMap := t.Underlying().(*types.Map)
	return isMap && isAny(m.Elem())
}
