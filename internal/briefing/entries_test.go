package briefing

import (
	"sync"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/feed/feedtest"
)

func TestAStoryWaitsSixHoursAndLosesNothing(t *testing.T) {
	r := newRig(t, "")
	r.watch("Wire", floodWire)
	r.wantEntries("", "12 people")
	r.clock.Advance(time.Hour)
	r.watch("Courier", floodLater, comet)
	r.wantEntries("", "comet", "12 people")
	r.clock.Advance(4*time.Hour + 59*time.Minute)
	r.wantEntries("", "comet", "12 people")
	r.clock.Advance(3 * day)
	r.wantEntries("", "31 people", "comet", "12 people")
}

func TestEachEditIsToldOnce(t *testing.T) {
	r := newRig(t, "")
	live := at(strike, "https://wire.example/live", time.Time{})
	r.watch("Wire", live)
	told := []string{"six lines"}
	r.wantEntries("", told...)
	for _, edit := range [][2]string{
		{"cycle lanes", "The mayor of Belmont opened temporary cycle lanes along the river for stranded commuters."},
		{"arbitrator", "A labour court appointed an arbitrator, who will hear both sides in the town hall."},
	} {
		r.clock.Advance(entryGap)
		live.Text += "\n" + edit[1]
		r.serve("Wire", live)
		r.must(r.watcher.Refresh(t.Context()))
		told = append([]string{edit[0]}, told...)
		r.wantEntries("", told...)
	}
}

func TestReplicasMakeOneEntry(t *testing.T) {
	feedtest.OnBoth(t, func(t *testing.T, database string) {
		r := newRig(t, database)
		r.watch("Wire", floodWire, floodCourier, comet)
		var replicas sync.WaitGroup
		for range 4 {
			replica := New(feedtest.Open(t, database), r.clock.Now)
			replicas.Go(func() {
				if _, err := replica.StoriesAtom(t.Context(), "", ""); err != nil {
					t.Error(err)
				}
			})
		}
		replicas.Wait()
		r.wantEntries("", "Marlow", "comet")
	})
}
