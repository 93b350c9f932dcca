package briefing

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime/metrics"
	"strings"
	"testing"
	"time"
)

// news makes up reports. Those of one event share its names and about half of
// their facts, each in its own wording.
type news struct {
	// sentences is the length of a report.
	sentences  int
	vocabulary []string
}

func newNews() *news {
	n, random := &news{sentences: 20}, rand.New(rand.NewPCG(1, 1))
	for range 30_000 {
		var word []byte
		for range 2 + random.IntN(3) {
			word = append(word, "bdfgklmnprstv"[random.IntN(13)], "aeiou"[random.IntN(5)])
		}
		n.vocabulary = append(n.vocabulary, string(word)+"n")
	}
	return n
}

func (n *news) report(event, number int) item {
	seeded := func(part int) *rand.Rand { return rand.New(rand.NewPCG(uint64(event), uint64(part))) }
	name := func(part int) string {
		word := n.vocabulary[seeded(-part).IntN(len(n.vocabulary))]
		return strings.ToUpper(word[:1]) + word[1:]
	}
	own := seeded(1000 + number)
	// Words are drawn with a long tail, as a language's are.
	word := func(random *rand.Rand) string {
		return n.vocabulary[random.IntN(1+random.IntN(1+random.IntN(len(n.vocabulary))))]
	}
	var text strings.Builder
	for i := range n.sentences {
		fact := own
		if i < 2 || own.IntN(2) == 0 {
			fact = seeded(i)
		}
		fmt.Fprintf(&text, "The %s of %s has %s the %s %s in %s, and a %s %s was %s by the %s for its %s.\n",
			word(fact), name(1+i%3), word(fact), word(own), word(fact), name(4), word(fact), word(own), word(fact), word(fact), word(own))
	}
	return item{
		Link:  fmt.Sprintf("https://source%d.example/%d/%d", number%50, event, number),
		Title: fmt.Sprintf("%s and the %s of %s in %s", name(1), word(own), name(2), name(4)), Text: text.String(),
	}
}

// BenchmarkBriefing briefs 2,000 new items of 420 words against the 14,000 of
// the week before, from SQLite. Half of the events run for more than one day. Each
// first briefing also stores the story of every new item.
func BenchmarkBriefing(b *testing.B) {
	const feeds, perFeed, days = 50, 40, 8
	database := filepath.Join(b.TempDir(), "feeds.db")
	r, news, random := newRig(b, database), newNews(), rand.New(rand.NewPCG(2, 2))
	for today := range days {
		r.clock.Advance(day + time.Hour)
		for source := range feeds {
			items := make([]item, perFeed)
			for i := range items {
				event := random.IntN(1 + random.IntN(400))
				if event%2 == 0 {
					event += 1000 * today
				}
				items[i] = news.report(event, (today*perFeed+i)*feeds+source)
			}
			r.watch(fmt.Sprint("Source ", source), items...)
		}
	}
	db, err := sql.Open("sqlite", database)
	r.must(err)
	defer db.Close()
	r.brief("", "")
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			_, err := db.ExecContext(b.Context(), `UPDATE items SET story = '' WHERE arrived_at > $1`, r.clock.Now().Add(-day).Unix())
			r.must(err)
			r.cache = newCache()
			b.StartTimer()
			if made := r.brief("", ""); made.Items != feeds*perFeed || len(made.Stories) != DefaultTop {
				b.Fatalf("got %d stories from %d items", len(made.Stories), made.Items)
			}
		}
		// The runtime never unmaps memory, so this is no less than its peak.
		mapped := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
		metrics.Read(mapped)
		b.ReportMetric(float64(mapped[0].Value.Uint64())/1e6, "peak-MB")
	})
	b.Run("again", func(b *testing.B) {
		r.brief("", "")
		for b.Loop() {
			r.brief("", "")
		}
	})
}
