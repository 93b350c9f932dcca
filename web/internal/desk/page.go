package desk

import (
	"strings"

	"github.com/verbatim-summarizer/verbatim/components"
)

// Page completes a page, which may hold a result or a problem, with the form as it then is.
func (d *Draft) Page(page components.Desk) components.Desk {
	if len(d.Boxes) == 0 {
		d.Boxes = []components.Box{{Key: newKey()}}
	}
	number := 0
	for i, box := range d.Boxes {
		if d.Boxes[i].Away = d.isAway(box); d.uses(box) {
			number++
			d.Boxes[i].Number = number
		}
	}
	page.Form, page.Editing = d.Form, d.editing
	page.Form.Marks, page.Form.Drawn = d.marks.String(), ""
	if page.Result != nil {
		page.Form.Groups = groupsOf(page.Result)
	}
	return page
}

// Fragment is Page for a browser that already shows the desk, and needs only what
// has changed. That includes the boxes only if no script owns them.
func (d *Draft) Fragment(page components.Desk) (_ components.Desk, withBoxes bool) {
	if page = d.Page(page); page.Result != nil {
		page.Result.Scripted = true
		page.Form.Drawn = patch(page.Result, d.Drawn)
	}
	return page, d.boxesChanged && !d.scripted
}

func groupsOf(result *components.Result) string {
	var groups []string
	for _, story := range result.Stories {
		var keys []string
		for _, source := range story.Sources {
			keys = append(keys, source.Key)
		}
		groups = append(groups, strings.Join(keys, ","))
	}
	return strings.Join(groups, " ")
}
