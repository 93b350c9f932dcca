package api

import (
	"bufio"
	"bytes"
	"encoding/json"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/summarize"
)

// FuzzQuickDecodeAgrees holds the quick decoder to encoding/json's reading of
// whatever it accepts.
func FuzzQuickDecodeAgrees(f *testing.F) {
	for _, seed := range []string{
		`{"id": 1.50, "percent": 1e1, "articles": [{"text": "caf\u00e9\n\"é\" \ud83d\udea2", "headings": []}, null]}`,
		`{"id": 12345678901234567890, "words": null, "pin": [null, ""], "known": []}`,
		`{"id": "<x>", "sentences": -0}`, `{"id": {"a": [1]}}`, `{"id": null}`, `{"id": true}`, `null`,
		`{"ID": 1, "Articles": [{"Text": "a"}]}`, `{"query": "a", "query": "b"}`, `{"query": "\ud83d"}`, `{"words": 1.0}`, `{} {}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if quick, ok := decodeQuickly(data); ok {
			if want, err := decodeLeniently(data); err != nil || !reflect.DeepEqual(quick, want) {
				t.Errorf("got %+v, want %+v, %v", quick, want, err)
			}
		}
	})
}

func TestLooseJSONIsStillTaken(t *testing.T) {
	req, err := ServerLimits().decode([]byte(`{"ID": 7, "query": "a", "query": "b\ud83d", "Articles": [{"Text": "Ferry"}]}`))
	if err != nil || req.ID != json.Number("7") || req.Query != "b\uFFFD" || req.Articles[0].Text != "Ferry" {
		t.Errorf("request %+v, error %v", req, err)
	}
}

// BenchmarkLineOverhead reports what a line costs besides the library, on its way
// in and out, in multiples of one strings.Fields pass over its text. Each step of
// each line counts with its quickest round, which a busy machine leaves alone.
func BenchmarkLineOverhead(b *testing.B) {
	for _, set := range []string{"duc2003", "multinews", "cnndm"} {
		b.Run(set, func(b *testing.B) {
			data, err := os.ReadFile("../../../shared/eval/" + set + ".jsonl")
			if err != nil {
				b.Skip("skipped: there is no ../shared/eval beside the project")
			}
			service := &Service{limits: ServerLimits(), summarizer: summarize.New()}
			var seconds [3]float64
			for line := range bytes.Lines(data) {
				for i, step := range stepsOf(b, service, line) {
					quickest := math.Inf(1)
					for range b.N {
						start := time.Now()
						step()
						quickest = min(quickest, time.Since(start).Seconds())
					}
					seconds[i] += quickest
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(seconds[1]/seconds[0], "in-yardsticks")
			b.ReportMetric(seconds[2]/seconds[0], "out-yardsticks")
		})
	}
}

// stepsOf returns the yardstick, the way in and the way out for a cluster's articles.
func stepsOf(b *testing.B, service *Service, cluster []byte) [3]func() {
	check := func(_ any, err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	var given struct{ Articles []Article }
	check(nil, json.Unmarshal(cluster, &given))
	req := Request{Articles: given.Articles}
	line, err := encodeLine(req)
	check(line, err)
	call, err := service.prepare(b.Context(), req)
	check(call, err)
	result, err := service.summarizer.Summarize(b.Context(), call.articles, call.options)
	check(result, err)
	reader := bufio.NewReaderSize(nil, 64<<10)
	return [...]func(){
		func() {
			for _, article := range req.Articles {
				words = strings.Fields(article.Text)
			}
		},
		func() {
			reader.Reset(bytes.NewReader(line))
			line, _ := readLine(reader, math.MaxInt)
			check(service.limits.decode(line))
		},
		func() {
			call, _ := service.prepare(b.Context(), req)
			check(encodeLine(call.reply(result)))
		},
	}
}

// words keeps the yardstick's result alive.
var words []string
