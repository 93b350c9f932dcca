package briefing

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/feed/feedtest"
	"github.com/verbatim-summarizer/verbatim/internal/store"
)

func TestAMovedReportStaysWhereItWasPut(t *testing.T) {
	feedtest.OnBoth(t, func(t *testing.T, database string) {
		r := newRig(t, database)
		r.watch("Wire", floodWire, comet)
		r.watch("Courier", floodCourier)
		before := r.brief("", "").Stories
		r.must(r.Move(t.Context(), before[1].Reports[0].ID, before[0].ID))
		r.watch("Gazette", floodLater)
		after := r.brief("", "")
		if r.wantText(after, []string{comet.Title}, nil); len(after.Stories) != 1 || after.Stories[0].ID != before[0].ID || len(after.Stories[0].Reports) != 4 {
			t.Fatalf("got %+v", after.Stories)
		}
		r.must(r.Move(t.Context(), before[0].Reports[0].ID, ""))
		if apart := r.brief("", "").Stories; len(apart) != 2 || len(apart[1].Reports) != 1 {
			t.Errorf("got %+v", apart)
		}
		if err := r.Move(t.Context(), before[0].Reports[0].ID, before[1].ID); api.AsProblem(err).Code != "not_found" {
			t.Errorf("a move to a story that is gone gives %v", err)
		}
	})
}

func TestWhichStoryANewReportContinues(t *testing.T) {
	old := func(story string) report { return report{Item: store.Item{Story: story}, known: true} }
	pile := []report{
		{Item: store.Item{ID: 7}}, {Item: store.Item{ID: 8}}, {Item: store.Item{ID: 9, Story: "running"}},
		old("pair"), old("pair"), old("three"), old("three"), old("three"), old("running"), old("8"),
	}
	for name, test := range map[string]struct {
		first, second []int
		want          string
	}{
		"like half of it":              {[]int{0, 3}, []int{2}, "pair running"},
		"like less of it":              {[]int{0, 5}, []int{2}, "7 running"},
		"one that has its own reports": {[]int{0, 8}, []int{2}, "7 running"},
		"one that another continues":   {[]int{0, 3}, []int{1, 4}, "pair 8a"},
		"the one it was grouped with":  {[]int{0, 2, 3, 4}, []int{1, 5, 6}, "running three"},
	} {
		if ids, _ := file([]api.Story{{Articles: test.first}, {Articles: test.second}}, slices.Clone(pile)); strings.Join(ids, " ") != test.want {
			t.Errorf("%s: got %q, want %s", name, ids, test.want)
		}
	}
}

func TestEveryReportIsCountedAndListed(t *testing.T) {
	r := newRig(t, "")
	const outlets = newForStory + 3
	for i := range outlets {
		r.watch(fmt.Sprint("Outlet ", i), item{Title: fmt.Sprintf("Flood kills %d.", 12+i), Text: strings.Replace(floodWire.Text, "12", fmt.Sprint(12+i), 1)})
	}
	briefing := r.brief("", "")
	if story := briefing.Stories[0]; len(story.Reports) != outlets || story.Outlets != outlets {
		t.Fatalf("got %+v", story)
	}
	for _, report := range briefing.Stories[0].Reports {
		r.wantText(briefing, []string{fmt.Sprintf("[%d] %s", report.Number, report.Headline)}, nil)
	}
}

func TestAPageThatTwoFeedsCarryKeepsItsStory(t *testing.T) {
	r := newRig(t, "")
	page := at(comet, "https://wire.example/comet", time.Time{})
	r.watch("Wire", page)
	r.wantEntries("", "comet")
	id := r.brief("", "").Stories[0].ID
	r.clock.Advance(entryGap)
	r.watch("Wire science", page)
	if r.wantEntries("", "comet"); r.brief("", "").Stories[0].ID != id {
		t.Error("its story changed")
	}
}

func TestATeaserIsFiledAgainByItsPage(t *testing.T) {
	r := newRig(t, "")
	r.watch("Wire", floodWire)
	teaser := item{Title: "Night of terror", Text: "It came without warning…", Link: r.site.Serve("/page", feedtest.Page("Night of terror", floodCourier.Text))}
	id, err := r.watcher.Add(t.Context(), r.serve("Courier", teaser), true)
	r.must(err)
	before := len(r.brief("", "").Stories)
	r.must(r.watcher.FetchPages(t.Context(), id))
	if after := len(r.brief("", "").Stories); before != 2 || after != 1 {
		t.Errorf("%d stories became %d", before, after)
	}
}
