package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/static"
)

// act carries out the buttons that were pressed, in order. Each is a verb and
// its arguments. The script sends several when the user outruns the server.
func (d *draft) act() error {
	if len(d.actions) == 0 {
		d.actions = []string{"summarize"}
	}
	for _, action := range d.actions {
		verb, rest, _ := strings.Cut(action, " ")
		d.asked.editing = d.edit(verb, rest)
		if !d.asked.editing && !d.steer(verb, rest) && !d.shape(verb, strings.Fields(rest)) {
			return badField("do", "one of the desk's actions", action)
		}
	}
	if !d.asked.editing {
		d.View = cmp.Or(d.View, summaryView)
	}
	return nil
}

// edit carries out an action on the boxes, and reports whether it was one.
func (d *draft) edit(verb, argument string) bool {
	switch verb {
	case "import": // Every request imports what is waiting.
	case "add":
		d.Boxes = append(d.Boxes, components.Box{})
	case "remove":
		if i, err := strconv.Atoi(argument); err == nil && 0 <= i && i < len(d.Boxes) {
			d.Boxes = slices.Delete(d.Boxes, i, i+1)
		}
	case "retry":
		for i, box := range d.Boxes {
			if box.URL != "" {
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
func (d *draft) steer(verb, argument string) bool {
	switch verb {
	case "summarize", "refresh":
	case "save":
		d.asked.save = true
	case "focus":
		d.Query = argument
	case "stories":
		d.View = storiesView
	case "merge":
		d.View = summaryView
	case "story":
		d.keepOnly(strings.Fields(argument))
	case "restore":
		for i := range d.Boxes {
			d.Boxes[i].Aside = false
		}
		d.boxesChanged = true
	case "example":
		d.Boxes = slices.DeleteFunc(d.Boxes, isBlank)
		for _, example := range static.Examples() {
			d.Boxes = append(d.Boxes, components.Box{Source: example.Source, Text: example.Text})
		}
		d.boxesChanged = true
	default:
		return false
	}
	return true
}

// keepOnly sets aside every article in use but those at the given indexes.
func (d *draft) keepOnly(indexes []string) {
	article := 0
	for i, box := range d.Boxes {
		if inUse(box) {
			d.Boxes[i].Aside = !slices.Contains(indexes, strconv.Itoa(article))
			article++
		}
	}
	d.View, d.boxesChanged = summaryView, true
}

// undoSteps is how far back the user can undo.
const undoSteps = 50

// shape carries out an action on sentences, and reports whether it was one.
func (d *draft) shape(verb string, tokens []string) bool {
	m := parseMarks(d.Marks)
	switch {
	case verb == "undo":
		if last := len(d.History) - 1; last >= 0 {
			d.Marks, d.History = d.History[last], d.History[:last]
		}
		return true
	case verb == "pin":
		m.pin(tokens...)
	case verb == "drop":
		m.drop(tokens...)
	case verb == "clear":
		m.clear(tokens...)
	case verb == "swap" && len(tokens) == 2:
		m.drop(tokens[0])
		m.pin(tokens[1])
	default:
		return false
	}
	if changed := m.String(); changed != d.Marks {
		d.History = append(d.History[max(len(d.History)-undoSteps+1, 0):], d.Marks)
		d.Marks = changed
	}
	return true
}
