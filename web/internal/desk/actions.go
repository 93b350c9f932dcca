package desk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/static"
)

// undoSteps is how far back the user can undo.
const undoSteps = 50

// Act carries out the buttons that were pressed, in order. Each is a verb and
// its arguments. The script sends several when the user outruns the server.
func (d *Draft) Act() error {
	if len(d.actions) == 0 {
		d.actions = []string{"summarize"}
	}
	for _, action := range d.actions {
		verb, rest, _ := strings.Cut(action, " ")
		before := d.marks.String()
		d.editing = d.edit(verb, rest)
		if !d.editing && !d.steer(verb, rest) && !d.arrange(verb, strings.Fields(rest)) && !d.shape(verb, parseTokens(strings.Fields(rest))) {
			return badField("do", "one of the desk's actions", action)
		}
		if verb != "undo" && d.marks.String() != before {
			d.History = append(d.History[max(len(d.History)-undoSteps+1, 0):], before)
		}
	}
	// A story whose articles are all gone is over, and has no result in which to offer the others back.
	if slices.Contains(d.actions, "summarize") && len(d.inUse()) == 0 {
		clear(d.marks.away)
	}
	if !d.editing {
		d.View = cmp.Or(d.View, components.SummaryView)
	}
	return nil
}

// edit carries out an action on the boxes, and reports whether it was one.
func (d *Draft) edit(verb, name string) bool {
	switch verb {
	case "import": // Every request imports what is waiting.
	case "add":
		d.Boxes = append(d.Boxes, components.Box{Key: newKey()})
	case "remove":
		for i, box := range d.Boxes {
			if names(name, box, i) {
				d.Boxes = slices.Delete(d.Boxes, i, i+1)
				break
			}
		}
	case "retry":
		for i, box := range d.Boxes {
			if box.URL != "" && (name == "" || name == box.Key) {
				d.Boxes[i].Failure = ""
			}
		}
	default:
		return false
	}
	d.boxesChanged = true
	return true
}

// steer carries out an action on the result as a whole, and reports whether it
// was one.
func (d *Draft) steer(verb, argument string) bool {
	switch verb {
	case "summarize", "refresh":
	case "save":
		d.Saving = true
	case "focus":
		d.Query = cmp.Or(argument, d.Query)
	case "merge":
		d.View = components.SummaryView
	case components.StoriesView, components.TimelineView, components.OutlineView:
		d.View = verb
	case "example":
		d.Boxes, d.boxesChanged = append(slices.DeleteFunc(d.Boxes, isBlank), examples()...), true
	case "undo":
		if last := len(d.History) - 1; last >= 0 {
			d.marks, d.History = parseMarks(d.History[last]), d.History[:last]
		}
	default:
		return false
	}
	return true
}

func examples() []components.Box {
	var boxes []components.Box
	for _, example := range static.Examples() {
		boxes = append(boxes, withArticle(components.Box{Key: newKey()}, api.Article{Source: example.Source, Text: example.Text}))
	}
	return boxes
}

// arrange carries out an action on articles, and reports whether it was one.
func (d *Draft) arrange(verb string, keys []string) bool {
	switch verb {
	case "story":
		d.workOn(keys)
	case "restore":
		// What a story set aside comes back first, and apart from what the user did.
		if !slices.ContainsFunc(d.Boxes, d.isAway) && !d.scripted {
			for i := range d.Boxes {
				d.Boxes[i].Aside = false
			}
		}
		clear(d.marks.away)
		d.boxesChanged = true
	case "keep":
		for _, key := range keys {
			d.marks.kept[key] = true
		}
	case "move":
		if len(keys) == 0 {
			keys = d.move
		}
		if len(keys) > 1 {
			d.marks.group(parseGroups(d.Groups), keys[0], keys[1:])
		}
	case "regroup":
		clear(d.marks.stories)
	default:
		return false
	}
	return true
}

// workOn sends away every article in use but the named ones.
func (d *Draft) workOn(story []string) {
	for i, box := range d.inUse() {
		if !slices.ContainsFunc(story, func(name string) bool { return names(name, box, i) }) {
			d.marks.away[box.Key] = true
		}
	}
	d.View, d.boxesChanged = components.SummaryView, true
}

func parseGroups(encoded string) (groups [][]string) {
	for group := range strings.FieldsSeq(encoded) {
		groups = append(groups, strings.Split(group, ","))
	}
	return groups
}

// shape carries out an action on sentences, and reports whether it was one.
func (d *Draft) shape(verb string, tokens []token) bool {
	signs := map[string]byte{"pin": pinned, "reword": reworded, "unnote": unnoted}
	switch last := len(tokens) - 1; {
	case verb == "clear":
		d.marks.clear(tokens...)
	case verb == "more":
		d.marks.more = append(d.marks.more, tokens...)
	case verb == "drop" && last >= 0:
		d.marks.set(dropped, tokens...)
	case verb == "swap" && last == 1: // A sentence, and what takes its place. The fact outlives the pin.
		d.marks.set(reworded, tokens[0])
		d.marks.set(pinned, tokens[1])
	case signs[verb] != 0:
		for _, t := range tokens {
			d.marks.set(signs[verb], t)
		}
	default:
		return false
	}
	return true
}
