package desk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/export"
	"github.com/verbatim-summarizer/verbatim/summarize"
)

// notices tells of what is in the form but not in the result. They follow from
// the state alone, so each stays for as long as it is true.
func (d *Draft) notices() []components.Notice {
	var failures []components.Notice
	for _, failure := range d.failures() {
		failures = append(failures, components.Notice{Text: failure})
	}
	return slices.Concat(d.lostMarks(), summed(failures, "files or links could not be read."), d.unread(), d.setAside())
}

// summed makes one notice of several, so that they do not hide the summary.
func summed(cases []components.Notice, what string) []components.Notice {
	if len(cases) < 2 {
		return cases
	}
	return []components.Notice{{Text: fmt.Sprint(len(cases), " ", what), Items: cases}}
}

// idle counts and lists the pins and drops whose sentences are missing: those of
// articles that are set aside, or the others.
func (d *Draft) idle(ofSetAside bool) (count string, tokens []string) {
	pins, drops := 0, 0
	for _, mark := range d.marks.sentences {
		t := mark.current()
		isSetAside := func(box components.Box) bool { return box.Key == t.key && (box.Aside || d.isAway(box)) }
		if t.id != "" || mark.sign == unnoted || slices.ContainsFunc(d.Boxes, isSetAside) != ofSetAside {
			continue
		}
		if tokens = append(tokens, t.String()); mark.sign == pinned {
			pins++
		} else {
			drops++
		}
	}
	var counts []string
	if pins > 0 {
		counts = append(counts, components.Count(pins, "pin", "pins"))
	}
	if drops > 0 {
		counts = append(counts, components.Count(drops, "drop", "drops"))
	}
	return strings.Join(counts, " and "), tokens
}

func (d *Draft) lostMarks() []components.Notice {
	count, tokens := d.idle(false)
	if len(tokens) == 0 {
		return nil
	}
	text := " no longer applies: its sentence was"
	if len(tokens) > 1 {
		text = " no longer apply: their sentences were"
	}
	return []components.Notice{{
		Text: count + text + " changed, removed or marked as read.", Button: "Forget", Action: "clear " + strings.Join(tokens, " "),
	}}
}

// unread tells of the files and links that are on their way, and of those that wait to be fetched.
func (d *Draft) unread() []components.Notice {
	var notices []components.Notice
	count := 0
	for _, box := range d.Boxes {
		switch {
		case slices.Contains(d.reading, box.Key):
			notices = append(notices, components.Notice{Text: cmp.Or(box.URL, box.Source, "An article") + " is still being read."})
		case isUnread(box):
			count++
		default:
			count += len(onlyLinks(box.Text))
		}
	}
	if notices = summed(notices, "files or links are still being read."); count == 0 {
		return notices
	}
	return append(notices, components.Notice{Text: components.Count(count, "link is", "links are") + " not read yet.", Button: "Fetch", Action: "import"})
}

func (d *Draft) setAside() []components.Notice {
	byStory, byHand := 0, 0
	for _, box := range d.Boxes {
		if d.isAway(box) {
			byStory++
		} else if box.Aside && hasText(box) {
			byHand++
		}
	}
	notice := components.Notice{Button: "Bring back", Action: "restore"}
	switch {
	case byStory > 0:
		notice.Text = components.Count(byStory, "article is", "articles are") + " set aside while you work on this story."
	case byHand > 0:
		notice.Text = components.Count(byHand, "article is", "articles are") + " set aside."
	default:
		return nil
	}
	if count, tokens := d.idle(true); len(tokens) > 0 {
		notice.Text += " Meanwhile " + count + " cannot apply."
	}
	if byStory > 0 && byHand > 0 {
		return []components.Notice{notice, {Text: components.Count(byHand, "more is", "more are") + " set aside by hand."}}
	}
	return []components.Notice{notice}
}

// warnings turns a reply's warnings into notices, but for those that the page tells better.
func (v *view) warnings(warnings []api.Warning) []components.Notice {
	var notices []components.Notice
	for _, warning := range warnings {
		notice := components.Notice{Text: warning.Message}
		switch {
		case warning.Code == summarize.WarnArticleLeftOut || warning.Code == summarize.WarnUndatedArticles:
			continue
		case warning.Code == summarize.WarnUnrelatedArticles && v.live():
			notice.Button, notice.Action = "Split into stories", "stories"
		}
		notices = append(notices, notice)
	}
	return notices
}

// leftOut names the articles that the summary does not draw on, and offers to keep each.
func (v *view) leftOut() []components.Notice {
	var notices []components.Notice
	for i, source := range v.sources {
		if reason := export.LeftOut(source); reason != "" {
			notice := components.Notice{Text: v.mention(i) + " is left out: " + reason + "."}
			if v.live() {
				notice.Button, notice.Action = "Keep it in", "keep "+v.labels[i].Key
			}
			notices = append(notices, notice)
		}
	}
	return summed(notices, "articles are left out.")
}

// storyless names the articles that are in no story, because all of theirs are read.
func (v *view) storyless(stories []api.Story) []components.Notice {
	var notices []components.Notice
	for i, source := range v.sources {
		if source.Known && !slices.ContainsFunc(stories, func(story api.Story) bool { return slices.Contains(story.Articles, i) }) {
			notices = append(notices, components.Notice{Text: v.mention(i) + " is already read, and its story has nothing new."})
		}
	}
	return summed(notices, "articles are already read, and their stories have nothing new.")
}

// undated names the articles that have no date, and leads to the field for each.
func (v *view) undated() []components.Notice {
	var notices []components.Notice
	for i, source := range v.sources {
		if source.Published == "" && !source.Known {
			notice := components.Notice{Text: v.mention(i) + " has no date."}
			if v.live() {
				notice.Button, notice.Anchor = "Give it one", "date-"+v.labels[i].Key
			}
			notices = append(notices, notice)
		}
	}
	return summed(notices, "articles have no date.")
}

// mention names an article at the start of a notice.
func (v *view) mention(article int) string {
	number := fmt.Sprint("Article ", article+1)
	if name := v.labels[article].Name; name != number {
		return number + " (" + name + ")"
	}
	return number
}
