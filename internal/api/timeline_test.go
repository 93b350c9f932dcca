package api_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/fetch"
)

func timelineOf(t *testing.T, articles ...api.Article) *api.TimelineReply {
	t.Helper()
	service := api.New(api.Limits{TextBytes: 1 << 20, Articles: 10}, fetch.Config{})
	t.Cleanup(service.Close)
	reply, err := service.Timeline(t.Context(), api.Request{Articles: articles})
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestTimelineOffsetsCountCodePoints(t *testing.T) {
	articles := []api.Article{
		{Published: "2024-07-02", Text: "A forest fire swept into the town of Åndé on Monday and killed 12 people."},
		{Published: "2024-07-05", Text: "The death toll from the forest fire in Åndé rose to 31 on Friday."},
	}
	reply := timelineOf(t, articles...)
	if len(reply.Entries) != 2 || reply.Entries[0].Date != "2024-07-01" || len(reply.Figures) != 1 {
		t.Fatalf("%+v", reply)
	}
	point := reply.Figures[0].Points[1]
	if f := point.Sentence.Figure; point.Value != 31 || string([]rune(articles[1].Text)[f.Start:f.End]) != "31" {
		t.Errorf("%+v", point)
	}
}

func TestEmptyTimelineHasListsAndAWarning(t *testing.T) {
	wire, err := json.Marshal(timelineOf(t, api.Article{Text: "A forest fire swept into the town on Monday."}))
	if err != nil || !strings.Contains(string(wire), `"entries":[],"figures":[]`) || !strings.Contains(string(wire), `"no_dates"`) {
		t.Errorf("%s, %v", wire, err)
	}
}
