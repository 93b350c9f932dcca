package api

import (
	"context"
	"strings"

	"github.com/verbatim-summarizer/verbatim/internal/fetch"
)

// Saved is a request with its answer, so that it reads the same after the
// ranking changes.
type Saved struct {
	// Request has the text of every article, and no file or HTML.
	Request Request `json:"request"`
	// One of Reply and Timeline is set, as Request.View asks. It has full detail.
	Reply    *Reply         `json:"reply,omitempty"`
	Timeline *TimelineReply `json:"timeline,omitempty"`
}

// Sources returns the articles of the answer.
func (s Saved) Sources() []Source {
	if s.Timeline != nil {
		return s.Timeline.Articles
	}
	return s.Reply.Articles
}

// DropLogins takes the names and passwords out of its links. A record of format 1
// may hold them.
func (s Saved) DropLogins() {
	var warnings []Warning
	if s.Timeline != nil {
		warnings = s.Timeline.Warnings
	} else {
		warnings = s.Reply.Warnings
	}
	for _, articles := range [][]Article{s.Request.Articles, s.Request.Known} {
		for i, article := range articles {
			if articles[i].URL = fetch.WithoutLogin(article.URL); articles[i].URL == article.URL {
				continue
			}
			for j, warning := range warnings {
				warnings[j].Message = strings.ReplaceAll(warning.Message, article.URL, articles[i].URL)
			}
		}
	}
	for i, source := range s.Sources() {
		s.Sources()[i].URL = fetch.WithoutLogin(source.URL)
	}
}

// ToSave answers a request in its view. The text that was read takes the place
// of each file, page and link.
func (s *Service) ToSave(ctx context.Context, req Request) (Saved, error) {
	if req.View != "" && req.View != "summary" && req.View != "timeline" {
		return Saved{}, invalid("view", `must be "summary" or "timeline"`)
	}
	detailed := req
	detailed.Detail = true
	call, err := s.prepare(ctx, detailed)
	if err != nil {
		return Saved{}, err
	}
	read := convert(call.inputs, func(in input) Article {
		in.File, in.HTML = nil, ""
		return in.Article
	})
	req.Articles, req.Known = read[:call.listed:call.listed], read[call.listed:]
	saved := Saved{Request: req}
	if req.View == "timeline" {
		saved.Timeline, err = s.timeline(ctx, call)
	} else {
		saved.Reply, err = s.summarize(ctx, call)
	}
	return saved, err
}
