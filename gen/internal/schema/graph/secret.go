package graph

// IsSecret reports whether n itself says that its values must not be shown.
func (n *Node) IsSecret() bool { return n.WriteOnly || n.Format == "password" }

// ReferentOrSecret is Referent, but stops at a reference that makes a secret of its target, as
// {"$ref": "#/$defs/token", "writeOnly": true} does.
func (n *Node) ReferentOrSecret() *Node {
	referent := n.Referent()
	if referent.Never || referent.IsSecret() {
		return referent
	}
	for n != referent && !n.IsSecret() {
		n = n.Forwards()
	}
	return n
}
