//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/verbatim-summarizer/verbatim/internal/feed/feedtest"
)

// memoryCeiling is the resident memory, in MiB, that docs/operating.md states.
const memoryCeiling = 1024

// prose returns seeded sentences of made-up words among English ones.
func prose(size int) string {
	random := rand.New(rand.NewPCG(1, 2))
	rank := rand.NewZipf(random, 1.1, 10, 50_000)
	links := strings.Fields("the of and in to a with for that on was by")
	var text strings.Builder
	for sentence := 1; text.Len() < size; sentence++ {
		text.WriteString("The")
		for range 4 + random.IntN(10) {
			text.WriteString(" ")
			for n := rank.Uint64() + 50; n > 0; n /= 50 {
				text.Write([]byte{"bdfglmprst"[n%10], "aeiou"[n%50/10]})
			}
			text.WriteString(" " + links[random.IntN(len(links))])
		}
		if text.WriteString(" ferry. "); sentence%4 == 0 {
			text.WriteString("\n\n")
		}
	}
	return text.String()[:size]
}

// tinySentences have three words each, which makes for the largest replies.
func tinySentences(size int) string {
	var text strings.Builder
	for pair := range slices.Chunk(strings.Fields(strings.ReplaceAll(prose(size), ".", "")), 2) {
		text.WriteString("It " + strings.Join(pair, " ") + ". ")
	}
	return text.String()[:size]
}

// prosePDF has 40 lines a page, or 2 KB of text.
func prosePDF(pages int) string {
	const lines, width = 40, 50
	text := strings.ReplaceAll(prose(pages*lines*width), "\n", " ")
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"}
	var kids strings.Builder
	for range pages {
		content := "BT /F 11 Tf 14 TL 72 740 Td"
		for range lines {
			content, text = content+" ("+text[:width]+")'", text[width:]
		}
		objects = append(objects, fmt.Sprintf("<</Length %d>>stream\n%s ET\nendstream", len(content)+3, content), fmt.Sprintf(
			"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>", len(objects)+1))
		fmt.Fprintf(&kids, "%d 0 R ", len(objects))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]>>", pages, &kids)
	file, table := bytes.NewBufferString("%PDF-1.4\n"), new(strings.Builder)
	for i, object := range objects {
		fmt.Fprintf(table, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Sprintf("%sxref\n0 %d\n0000000000 65535 f \n%strailer<</Size %[2]d/Root 1 0 R>>\nstartxref\n%[4]d\n%%%%EOF\n",
		file, len(objects)+1, table, file.Len())
}

// trial is a server with the default limits, and a site for it to fetch from.
type trial struct {
	*process
	b *testing.B
}

// link serves content for the length of the trial.
func (t trial) link(content string) string {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, content) }))
	t.b.Cleanup(site.Close)
	return site.URL
}

// requestOf has one article for each value of a field.
func requestOf(detail bool, field string, values ...string) string {
	var articles []map[string]string
	for _, value := range values {
		articles = append(articles, map[string]string{field: value})
	}
	request, _ := json.Marshal(map[string]any{"articles": articles, "detail": detail})
	return string(request)
}

// flood sends one request many times at once, while a short text must still be
// summarized. Each must be answered or refused, and none dropped.
func (t trial) flood(count int, method, path, body string) {
	statuses := make([]int, count)
	var all sync.WaitGroup
	for i := range statuses {
		all.Go(func() { statuses[i] = t.sendAs("127.0.0.1", method, path, body) })
	}
	time.Sleep(2 * time.Second)
	t.timed("other-ms", 200, ferryRequest(1))
	all.Wait()
	answered := len(slices.DeleteFunc(slices.Clone(statuses), func(status int) bool { return status != 200 }))
	if answered == 0 {
		t.b.Errorf("statuses %v", statuses)
	}
	t.b.ReportMetric(float64(answered), "answered")
}

// sendAs sends a request as a proxy would for a client, and discards the reply.
func (t trial) sendAs(client, method, path, body string) (status int) {
	request, _ := http.NewRequest(method, t.url+path, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-Forwarded-For", client)
	response, err := http.DefaultClient.Do(request)
	if err == nil {
		defer response.Body.Close()
		_, err = io.Copy(io.Discard, response.Body)
	}
	if err != nil {
		t.b.Errorf("a request was dropped: %v", err)
		return 0
	}
	// 422 is for a request whose only article could not be read in time.
	if !slices.Contains([]int{200, 422, 503}, response.StatusCode) {
		t.b.Errorf("%s %s: status %d", method, path, response.StatusCode)
	}
	return response.StatusCode
}

func (t trial) timed(unit string, status int, request string) {
	start := time.Now()
	if reply := t.want(status, http.MethodPost, summaryRoute, request); status == 200 && strings.Contains(reply, "unreadable_article") {
		t.b.Errorf("an article was not read: %.300s", reply[strings.Index(reply, "unreadable_article"):])
	}
	t.since(start, unit)
}

func (t trial) peakMiB() (peak int) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", t.cmd.Process.Pid))
	must(t.b, err)
	_, field, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(field, &peak)
	must(t.b, err)
	return peak >> 10
}

const (
	nineMB       = 9_000_000
	summaryRoute = "/api/v1/summary"
)

var scenarios = map[string]func(trial){
	"page that clones its tags": func(t trial) {
		var page strings.Builder
		for i := range 400 {
			fmt.Fprintf(&page, "<p><font size=%d>Line.", i)
		}
		t.timed("refusal-ms", 422, requestOf(false, "html", page.String()+strings.Repeat("<p>a", 100_000)))
	},
	"page that clones a long attribute": func(t trial) {
		for unit, size := range map[string]int{"85KB-ms": 1, "859KB-ms": 10} {
			page := `<p><b style="` + strings.Repeat("color:red;", 5000*size) + `">x` + strings.Repeat("<p>Some words here.", 2000*size)
			start := time.Now()
			if status := t.sendAs("192.0.2.1", http.MethodPost, summaryRoute, requestOf(false, "html", page)); status == 503 {
				t.b.Errorf("%d bytes ran out of time", len(page))
			}
			t.since(start, unit)
		}
	},
	"fields past their limits": func(t trial) {
		long := `"` + strings.Repeat("a", 12_000_000) + `"`
		t.timed("source-ms", 413, `{"articles": [{"text": "The tide turned.", "source": `+long+`}]}`)
		t.timed("headings-ms", 413, `{"articles": [{"text": "The tide turned.", "headings": [`+long+`]}]}`)
		t.want(422, http.MethodPost, feedsRoute, feedRequest(t.link(feedtest.RSS("Long"))+"/"+long[1:3000]))
	},
	"feed of unclosed tags":          feedOfUnclosedTags,
	"64 readers of a large briefing": readersOfALargeBriefing,
	"64 queries from one client":     manyQueriesFromOneClient,
	"eight feeds whose pages hang":   feedsWhosePagesHang,
	"replica killed amid pages":      replicaKilledAmidPages,
	"9 MB save opened 64 times": func(t trial) {
		key := keyOf(t.want(201, http.MethodPost, "/api/v1/saved", requestOf(false, "text", prose(nineMB))))
		t.flood(64, http.MethodGet, "/s/"+key, "")
	},
	"32 links to 9 MB": func(t trial) {
		t.flood(32, http.MethodPost, summaryRoute, requestOf(false, "url", t.link(prose(nineMB))))
	},
	"32 texts of tiny sentences": func(t trial) {
		t.flood(32, http.MethodPost, summaryRoute, requestOf(true, "text", tinySentences(nineMB)))
	},
	"17 replies never read": func(t trial) {
		request := requestOf(true, "url", t.link(prose(nineMB)))
		for range 17 {
			conn, err := net.Dial("tcp", strings.TrimPrefix(t.url, "http://"))
			must(t.b, err)
			defer conn.Close()
			_, err = fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", summaryRoute, len(request), request)
			must(t.b, err)
		}
		eventually(t.b, "the replies are written", func() bool {
			time.Sleep(time.Second)
			metrics := t.want(200, http.MethodGet, "/metrics", "")
			return !regexp.MustCompile(`(?m)^verbatim_place_\S+ [1-9]|pool="replies"} 0$`).MatchString(metrics)
		})
		t.timed("other-ms", 200, requestOf(false, "text", prose(nineMB)))
	},
	"four 500-page PDFs": func(t trial) {
		short, long := requestOf(false, "url", t.link(prosePDF(1))), requestOf(false, "url", t.link(prosePDF(500)))
		t.timed("first-ms", 200, short)
		var all sync.WaitGroup
		for range 4 {
			all.Go(func() { t.sendAs("192.0.2.1", http.MethodPost, summaryRoute, long) })
		}
		time.Sleep(time.Second)
		t.timed("other-ms", 200, short)
		all.Wait()
	},
	"all at once from three clients": func(t trial) {
		text, pdf := prose(nineMB), requestOf(false, "url", t.link(prosePDF(500)))
		saved := "/s/" + keyOf(t.want(201, http.MethodPost, "/api/v1/saved", requestOf(false, "text", text)))
		posts := []string{requestOf(true, "text", text), requestOf(true, "url", t.link(text)), requestOf(true, "text", text[:1e6]), pdf}
		var all sync.WaitGroup
		for i := range 24 {
			client := fmt.Sprint("192.0.2.", i%3)
			all.Go(func() { t.sendAs(client, http.MethodGet, saved, "") })
			for _, body := range posts {
				all.Go(func() { t.sendAs(client, http.MethodPost, summaryRoute, body) })
			}
		}
		time.Sleep(3 * time.Second)
		t.timed("other-ms", 200, ferryRequest(1))
		all.Wait()
	},
	"each limit reached": func(t trial) {
		text := prose(10 << 20)
		t.timed("text-ms", 200, requestOf(true, "text", text))
		var parts []string
		for part := range slices.Chunk([]byte(text[:10_000_000]), 10_000) {
			parts = append(parts, string(part))
		}
		t.timed("articles-ms", 200, requestOf(true, "text", parts...))
		t.timed("links-ms", 200, requestOf(false, "url", slices.Repeat([]string{t.link(parts[0])}, 1000)...))
		page := "<html><p>" + parts[0] + `</p><img src="data:image/png;base64,`
		t.timed("file-ms", 200, requestOf(false, "url", t.link(page+strings.Repeat("A", 25<<20-len(page)-2)+`">`)))
	},
	"longest PDF": func(t trial) {
		t.timed("pages-ms", 200, requestOf(false, "url", t.link(prosePDF(mostPDFPages))))
		t.timed("refusal-ms", 422, requestOf(false, "url", t.link(prosePDF(mostPDFPages+1))))
	},
}

// mostPDFPages is the limit that docs/input.md states.
const mostPDFPages = 5000

// BenchmarkCeiling puts a new server through each scenario, and fails if its
// resident memory ever passes the ceiling.
func BenchmarkCeiling(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(scenarios)) {
		b.Run(name, func(b *testing.B) { underCeiling(b, scenarios[name]) })
	}
	// With an empty cache folder, the server compiles PDFium while it serves.
	for _, name := range []string{"17 replies never read", "32 texts of tiny sentences", "all at once from three clients"} {
		b.Run("first start, "+name, func(b *testing.B) {
			underCeiling(b, scenarios[name], "XDG_CACHE_HOME="+b.TempDir())
		})
	}
}

func underCeiling(b *testing.B, scenario func(trial), env ...string) {
	t := trial{launchServer(b, append(env, "serve", "--fetch-allow", "127.0.0.1", "--trusted-proxy", "127.0.0.1")...), b}
	for range b.N {
		scenario(t)
	}
	if b.ReportMetric(float64(t.peakMiB()), "peak-MiB"); t.peakMiB() > memoryCeiling {
		b.Errorf("resident memory reached %d MiB", t.peakMiB())
	}
}
