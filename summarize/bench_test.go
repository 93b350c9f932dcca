package summarize_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/metrics"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/dataset"
)

const sharedEval = "../../shared/eval"

func sharedSet(tb testing.TB, name string) []dataset.Cluster {
	tb.Helper()
	clusters, err := dataset.Read[dataset.Cluster](sharedEval + "/" + name + ".jsonl")
	if os.IsNotExist(err) {
		tb.Skip("the evaluation sets are not in ../shared")
	}
	if err != nil {
		tb.Fatal(err)
	}
	return clusters
}

// newswire returns about so many bytes of distinct real articles. Past the
// 7 MB that there are, it makes articles by joining halves of their paragraphs.
func newswire(tb testing.TB, bytes int) []summarize.Article {
	tb.Helper()
	var articles []summarize.Article
	var lines []string
	seen, size := map[string]bool{}, 0
	for _, name := range []string{"duc2003", "duc2006-query", "duc2007-update"} {
		for _, cluster := range sharedSet(tb, name) {
			for _, a := range cluster.Articles {
				if size >= bytes {
					return articles
				}
				if !seen[a.Text] {
					seen[a.Text] = true
					articles, size = append(articles, summarize.Article{Text: a.Text}), size+len(a.Text)
					lines = append(lines, strings.Split(a.Text, "\n")...)
				}
			}
		}
	}
	for random := rand.New(rand.NewPCG(1, 2)); size < bytes; {
		var text strings.Builder
		for text.Len() < 3500 {
			a, b := strings.Fields(lines[random.IntN(len(lines))]), strings.Fields(lines[random.IntN(len(lines))])
			text.WriteString(strings.Join(slices.Concat(a[:len(a)/2], b[len(b)/2:]), " ") + "\n")
		}
		articles, size = append(articles, summarize.Article{Text: text.String()}), size+text.Len()
	}
	return articles
}

func joined(articles []summarize.Article) string {
	var all strings.Builder
	for _, a := range articles {
		all.WriteString(a.Text + "\n")
	}
	return all.String()
}

type summarizeFunc func(context.Context, []summarize.Article, summarize.Options) (*summarize.Result, error)

func timed(b *testing.B, run summarizeFunc, articles []summarize.Article, options summarize.Options) time.Duration {
	b.Helper()
	start := time.Now()
	if _, err := run(b.Context(), articles, options); err != nil {
		b.Fatal(err)
	}
	return time.Since(start)
}

var sizes = []struct {
	name  string
	bytes int
}{{"35KB", 35e3}, {"350KB", 350e3}, {"3.5MB", 3.5e6}, {"35MB", 35e6}}

// againstFields times run and strings.Fields on the same bytes, in alternate
// spells so that both meet the same machine and each pays for its own garbage.
func againstFields(b *testing.B, run summarizeFunc, articles []summarize.Article) {
	text := joined(articles)
	spell := max(3_500_000/len(text), 1)
	for range 2 { // the second call fills a kept cache
		timed(b, run, articles, summarize.Options{})
	}
	var own, yardstick time.Duration
	words := 0
	for b.Loop() {
		runtime.GC()
		start := time.Now()
		for range spell {
			words += len(strings.Fields(text))
		}
		yardstick += time.Since(start)
		runtime.GC()
		for range spell {
			own += timed(b, run, articles, summarize.Options{})
		}
	}
	runs := float64(b.N * spell)
	b.ReportMetric(float64(own)/runs, "ns/op")
	b.ReportMetric(float64(yardstick)/runs, "fields-ns/op")
	b.ReportMetric(float64(own)/runs/float64(len(text)), "ns/byte")
	b.ReportMetric(float64(own)/float64(yardstick), "x-fields")
}

// BenchmarkSummarize uses a kept Summarizer, as the server and batch do.
func BenchmarkSummarize(b *testing.B) {
	for _, size := range sizes {
		b.Run(size.name, func(b *testing.B) { againstFields(b, summarize.New().Summarize, newswire(b, size.bytes)) })
	}
}

// BenchmarkCold stems every distinct word anew on each call.
func BenchmarkCold(b *testing.B) {
	for _, size := range sizes[:3] {
		b.Run(size.name, func(b *testing.B) { againstFields(b, summarize.Summarize, newswire(b, size.bytes)) })
	}
}

// BenchmarkMemory reports the most that the heap held, garbage and the input
// included, as a multiple of the input.
func BenchmarkMemory(b *testing.B) {
	articles := newswire(b, 35e6)
	peak := uint64(0)
	for b.Loop() {
		runtime.GC()
		ctx, stop := context.WithCancel(b.Context())
		var sampler sync.WaitGroup
		sampler.Go(func() {
			heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
			for ; ctx.Err() == nil; time.Sleep(time.Millisecond) {
				metrics.Read(heap)
				peak = max(peak, heap[0].Value.Uint64())
			}
		})
		timed(b, summarize.Summarize, articles, summarize.Options{})
		stop()
		sampler.Wait()
	}
	b.ReportMetric(float64(peak)/35e6, "x-input")
}

const limitBytes = 10 << 20

type shape struct {
	name     string
	articles []summarize.Article
	options  summarize.Options
}

// shapes returns awkward inputs at the server's limit, after newswire of that size.
func shapes(b *testing.B) []shape {
	news, random := newswire(b, limitBytes), rand.New(rand.NewPCG(3, 4))
	one := func(piece func() string) []summarize.Article {
		var text strings.Builder
		for text.Len() < limitBytes {
			text.WriteString(piece())
		}
		return []summarize.Article{{Text: text.String()}}
	}
	word := func(letters int) string {
		w := make([]byte, letters)
		for i := range w {
			w[i] = byte('a' + random.IntN(26))
		}
		return string(w)
	}
	distinct := one(func() string {
		return fmt.Sprintf("The %s %s %s of %s %s %s. ", word(8), word(7), word(9), word(8), word(6), word(8))
	})
	all := joined(news)
	copies := make([]summarize.Article, 1000)
	for i := range copies {
		words := strings.Split(all[:limitBytes/len(copies)], " ")
		for range len(words) / 50 {
			words[random.IntN(len(words))] = fmt.Sprint(random.IntN(1000))
		}
		copies[i].Text = strings.Join(words, " ")
	}
	return []shape{
		{name: "newswire", articles: news},
		{name: "no-punctuation", articles: []summarize.Article{{Text: strings.NewReplacer(".", "", "!", "", "?", "", ",", "", "\n", " ").Replace(all)}}},
		{name: "one-sentence-repeated", articles: one(func() string { return "The council closed the old bridge to all traffic on Monday. " })},
		{name: "tiny-sentences", articles: one(func() string { return "It " + word(5) + ". " })},
		{name: "tiny-lines", articles: one(func() string { return "Go " + word(6) + "\n" })},
		{name: "distinct-words", articles: distinct},
		{name: "unclosed-quotes", articles: []summarize.Article{{Text: strings.NewReplacer("''", "", `"`, "", ". ", ". “", "\n", "\n“").Replace(all)}}},
		{name: "near-copies", articles: copies},
		{name: "percent-50", articles: news, options: summarize.Options{Percent: 50}},
	}
}

// BenchmarkShapes reports each shape's time as a multiple of newswire's.
func BenchmarkShapes(b *testing.B) {
	all, run := shapes(b), summarize.New().Summarize
	timed(b, run, all[0].articles, all[0].options)
	for _, s := range all[1:] {
		b.Run(s.name, func(b *testing.B) {
			var own, news time.Duration
			for b.Loop() {
				runtime.GC()
				news += timed(b, run, all[0].articles, all[0].options)
				runtime.GC()
				own += timed(b, run, s.articles, s.options)
			}
			b.ReportMetric(float64(own)/float64(b.N), "ns/op")
			b.ReportMetric(float64(own)/float64(news), "x-newswire")
		})
	}
}

// BenchmarkCancel cancels each shape at eight points of its run, and reports
// the longest that the work went on.
func BenchmarkCancel(b *testing.B) {
	run := summarize.New().Summarize
	for _, s := range shapes(b) {
		b.Run(s.name, func(b *testing.B) {
			whole, worst := timed(b, run, s.articles, s.options), time.Duration(0)
			for b.Loop() {
				for delay := whole / 16; delay < whole; delay += whole / 8 {
					deadline := time.Now().Add(delay)
					ctx, cancel := context.WithDeadline(b.Context(), deadline)
					_, _ = run(ctx, s.articles, s.options)
					worst = max(worst, time.Since(deadline))
					cancel()
				}
			}
			b.ReportMetric(float64(worst.Milliseconds()), "worst-ms")
		})
	}
}
