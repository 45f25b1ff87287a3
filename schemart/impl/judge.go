package impl

// Judge gives verdicts without reports, for package envelope. Questions in a row about one text share its index. The
// zero Judge is ready, and belongs to one goroutine.
type Judge struct {
	engine engine
	text   string
	isJSON bool
}

// Accepts reports whether a text is known to be valid.
func (j *Judge) Accepts(s *Schema, text string) bool {
	if text != j.text || j.engine.undecided {
		j.engine.forget()
		j.text = text
		j.isJSON = len(text) <= maxDocumentBytes && j.engine.readDocument(text+padding) == nil
	}
	return j.isJSON && j.engine.evaluate(s, 0, nil) && !j.engine.undecided
}

// OwnKinds returns what the type, const and enum of a schema admit. A listed number stands for all numbers.
func OwnKinds(s *Schema) Kinds { return s.target().ownKinds() }
