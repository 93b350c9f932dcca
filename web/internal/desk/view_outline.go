package desk

import (
	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/export"
)

// outline sets a summary's drawn sentences under their headings, and has each
// heading in the sources lead back.
func (v *view) outline(parts []export.Part, choices []components.Choice) []components.Section {
	byID := map[string]components.Choice{}
	for _, choice := range choices {
		byID[choice.ID] = choice
	}
	var sections []components.Section
	for _, part := range parts {
		section := components.Section{
			Source: v.labels[part.Article], Heading: part.Heading, Place: export.Place(part.Citation(), v.sources, ""), More: part.More,
		}
		if _, exists := v.places[part.ID]; exists {
			heading := v.quote(part.ID)
			section.ID, section.Token = heading.ID, heading.Token
			if part.Text != "" && v.back[part.ID] == "" {
				v.back[part.ID], v.stances[part.ID] = section.Anchor(), "outline"
			}
		}
		for _, choice := range part.Choices {
			drawn := byID[choice.ID]
			drawn.Place = export.Place(choice, v.sources, part.Heading)
			section.Choices = append(section.Choices, drawn)
		}
		sections = append(sections, section)
	}
	return sections
}
