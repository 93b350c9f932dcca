package web

import (
	"context"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// result summarizes the draft, as one story or as several.
func (s *server) result(ctx context.Context, d *draft) (*components.Result, error) {
	if d.View == storiesView {
		request, reply, err := s.storiesOf(ctx, d)
		if err != nil {
			return nil, err
		}
		result := storiesResult(request, reply)
		result.Notices = append(d.notices(0), result.Notices...)
		return result, nil
	}
	request, lostPins, err := s.markedRequest(ctx, d)
	if err != nil {
		return nil, err
	}
	reply, err := s.service.Summarize(ctx, request)
	if err != nil {
		return nil, err
	}
	result := summaryResult(request, reply, true)
	result.Notices, result.CanUndo = d.notices(lostPins), len(d.History) > 0
	return result, nil
}

func (s *server) storiesOf(ctx context.Context, d *draft) (api.Request, *api.StoriesReply, error) {
	request, err := d.request()
	if err != nil {
		return request, nil, err
	}
	reply, err := s.service.Stories(ctx, request)
	return request, reply, err
}

// markedRequest builds the draft's request with its pins and drops, which it
// first brings up to date if the articles have changed.
func (s *server) markedRequest(ctx context.Context, d *draft) (request api.Request, lostPins int, err error) {
	if request, err = d.request(); err != nil {
		return request, 0, err
	}
	m, edition := parseMarks(d.Marks), editionOf(request)
	if m.edition != edition && len(m.pins)+len(m.drops) > 0 {
		unmarked, err := s.service.Summarize(ctx, request)
		if err != nil {
			return request, 0, err
		}
		lostPins = m.relocate(unmarked)
	}
	m.edition = edition
	d.Marks = m.String()
	request.Pin, request.Exclude = idsOf(m.pins), idsOf(m.drops)
	return request, lostPins, nil
}

// notices tells of what is in the form but not in the result.
func (d *draft) notices(lostPins int) []components.Notice {
	var notices []components.Notice
	if lostPins > 0 {
		pins := components.Count(lostPins, "pin that no longer applies was", "pins that no longer apply were")
		notices = append(notices, components.Notice{Text: "The articles changed, so " + pins + " cleared."})
	}
	for _, failure := range d.failures() {
		notices = append(notices, components.Notice{Text: failure})
	}
	aside := 0
	for _, box := range d.Boxes {
		if box.Aside && hasText(box) {
			aside++
		}
	}
	if aside > 0 {
		text := components.Count(aside, "article is", "articles are") + " set aside."
		notices = append(notices, components.Notice{Text: text, Button: "Bring back", Action: "restore"})
	}
	return notices
}
