package components

// Section is a main heading of an outline, with its sentences.
type Section struct {
	// ID is that of the span at which it starts, and Token names that in a form
	// action. Sentences that are in no section have neither.
	ID, Token      string
	Source         Label
	Heading, Place string
	Choices        []Choice
	// More is set when it has sentences that are not shown.
	More bool
}

// Anchor is what a [Line] has as Back to lead to the heading. It differs from ID,
// which may be a chosen sentence's too.
func (s Section) Anchor() string { return "section-" + s.ID }
