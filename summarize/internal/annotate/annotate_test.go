package annotate_test

import (
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize/internal/annotate"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/corpus/corpustest"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/dataset"
	"github.com/verbatim-summarizer/verbatim/summarize/internal/term"
)

func TestASentenceIsAnnotatedOnce(t *testing.T) {
	d := annotate.New(corpustest.New(t, "2024-03-06|Mayor Ida Voss opened the quay. Voss's office said that 12 boats sailed on Monday."))
	if view, setting, figure := d.View(1), d.Time(1), &d.Figures(1)[0]; view != d.View(1) || setting != d.Time(1) || figure != &d.Figures(1)[0] {
		t.Error("asking again gave new annotations")
	}
	if w := d.View(1).At(0); !w.Name() || !w.Owns() || d.View(1).Spelling(0) != "Voss" {
		t.Errorf("the first word is %+v", w)
	}
	if d.Figures(1)[0].Value != 12 || d.Time(1).Dates[0].Value() != "2024-03-04" || d.Mentions(1)[0].Referent == nil {
		t.Errorf("figures %v, time %v, mentions %v", d.Figures(1), d.Time(1), d.Mentions(1))
	}
}

// BenchmarkAnnotateAll gives the cost of annotating every sentence in advance, as a multiple of that of reading.
func BenchmarkAnnotateAll(b *testing.B) {
	clusters, err := dataset.Read[dataset.Cluster]("../../../../shared/eval/duc2006-query.jsonl")
	if err != nil {
		b.Skip("the evaluation sets are not in ../shared")
	}
	var reading, annotating time.Duration
	cache := term.NewCache(1 << 18)
	for b.Loop() {
		for _, cluster := range clusters {
			start := time.Now()
			c, err := annotate.Read(b.Context(), cluster.Inputs(), cache)
			if err != nil {
				b.Fatal(err)
			}
			d, read := annotate.New(c), time.Now()
			for i := range int32(len(c.Sentences)) {
				_, _, _ = d.Figures(i), d.Time(i), d.Mentions(i)
			}
			reading, annotating = reading+read.Sub(start), annotating+time.Since(read)
		}
	}
	b.ReportMetric(float64(annotating)/float64(reading), "x-reading")
}
