package export

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// Part is a section of an outline with its sentences.
type Part struct {
	api.Section
	// Heading is the section's own, or else the name of its source.
	Heading string
	Choices []api.Choice
}

// Outline sets a summary's sentences under their headings, for the page and every
// export. It is nil for a reply with no outline. Sentences that no section lists
// come last, in a part with no ID for each source.
func Outline(reply *api.Reply) []Part {
	if len(reply.Outline) == 0 {
		return nil
	}
	var parts []Part
	add := func(section api.Section) {
		heading := cmp.Or(oneLine(section.Text), Name(section.Article, reply.Articles[section.Article]))
		parts = append(parts, Part{Section: section, Heading: heading})
	}
	partOf := map[string]int{}
	for i, section := range reply.Outline {
		add(section)
		for _, id := range section.Sentences {
			partOf[id] = i
		}
	}
	for _, choice := range reply.Summary {
		i, listed := partOf[choice.ID]
		if !listed {
			if last := parts[len(parts)-1]; last.ID != "" || last.Article != choice.Article {
				add(api.Section{Span: api.Span{Article: choice.Article}})
			}
			i = len(parts) - 1
		}
		parts[i].Choices = append(parts[i].Choices, choice)
	}
	return parts
}

// Citation stands for the heading where a sentence is wanted, to cite its source and page.
func (p Part) Citation() api.Choice {
	return api.Choice{Span: api.Span{Article: p.Article}, Page: p.Page}
}

// Place says where a sentence stands in its source, as in `“Fares”, p. 4`, or is
// empty. It does not repeat the heading that the sentence is shown under.
func Place(choice api.Choice, sources []api.Source, under string) string {
	var place []string
	if section := sectionOf(choice, sources); section != "" && section != under {
		place = append(place, "“"+section+"”")
	}
	if choice.Page > 0 {
		place = append(place, "p. "+strconv.Itoa(choice.Page))
	}
	return strings.Join(place, ", ")
}

// sectionOf is empty in an article without sections, where the nearest heading is
// only a headline or a crosshead.
func sectionOf(choice api.Choice, sources []api.Source) string {
	if sources[choice.Article].Sections == 0 {
		return ""
	}
	return oneLine(choice.Section)
}
