package web

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
)

func TestTheExampleShowsItsOneDifference(t *testing.T) {
	page := newPageRig(t, api.ServerLimits()).get("/").press("#example").wantStatus(http.StatusOK)
	page.wantTexts(".differences .figure", "14", "17")
	page.wantTexts(".choice .flag", "Figures differ")
	page.wantOne(`.left-out:contains("ADVERTISEMENT") .tag`, "advert")
}

func TestTheDisputedFigureIsTheOneMarked(t *testing.T) {
	const text = "Café 12 held  112 chairs,\nand 12 broke."
	sentence := api.Sentence{ID: "a1s1", End: len([]rune(text)), Text: collapse(text)}
	v := newView(api.Request{Articles: []api.Article{{Text: text}}}, []api.Source{{Sentences: []api.Sentence{sentence}}}, nil)
	last, middle := api.Figure{Start: 30, End: 32, Text: "12"}, api.Figure{Start: 14, End: 17, Text: "112"}
	for name, c := range map[string]struct {
		figures []api.Figure
		want    string
	}{
		"its text occurs earlier":   {[]api.Figure{last}, "Café 12 held 112 chairs, and [12] broke."},
		"two, one of them repeated": {[]api.Figure{last, middle, last}, "Café 12 held [112] chairs, and [12] broke."},
	} {
		t.Run(name, func(t *testing.T) {
			got := ""
			for _, part := range v.parts(place{}, c.figures) {
				if part.Figure {
					part.Text = "[" + part.Text + "]"
				}
				got += part.Text
			}
			if got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestSourcesKeepTheirParagraphs(t *testing.T) {
	for name, text := range map[string]string{
		"one a line":   "The ferry sailed at dawn. It was full.\nFog closed the channel.",
		"blank lines":  "The ferry sailed at dawn. It was full.\n\nFog closed the channel.",
		"hard-wrapped": "The ferry sailed at dawn with the post on\nboard and two vans for the outer islands.\nIt was full.\n\nFog closed the channel.",
	} {
		t.Run(name, func(t *testing.T) {
			page := newPageRig(t, api.ServerLimits()).post(url.Values{"text": {text}})
			page.wantTexts(".text p:nth-child(2) [id]", "Fog closed the channel.")
		})
	}
}

func TestSourceTextHasItsLanguage(t *testing.T) {
	form := url.Values{"text": {
		"Le bac est parti à l'aube avec les passagers et il est arrivé dans le port à midi.",
		"The ferry sailed at dawn with the passengers and it was in the port at noon.",
	}}
	page := newPageRig(t, api.ServerLimits()).post(form)
	if got := page.attributes(".text p[dir=auto]", "lang"); !slices.Equal(got, []string{"fr", "en"}) {
		t.Errorf("lang = %q", got)
	}
}

func TestASummaryOfEverythingSavesNoWords(t *testing.T) {
	for name, text := range map[string]string{
		"English": "The ferry sailed at dawn - on time. It reached the pier at noon.",
		"Chinese": "渡轮在黎明时分起航。它在中午到达了码头。",
	} {
		t.Run(name, func(t *testing.T) {
			page := newPageRig(t, api.ServerLimits()).post(url.Values{"text": {text}})
			page.wantTexts(".saving strong", "0 words saved")
			page.wantOne(".shares li", "100%")
		})
	}
}

func TestEveryLinkInThePageHasItsTarget(t *testing.T) {
	var long strings.Builder
	for i := range mostLines + 1 {
		fmt.Fprintf(&long, "Ferry %d reached pier %d on time. ", i, i%97)
	}
	for name, form := range map[string]url.Values{
		"the example":      exampleForm(),
		"stories":          {"text": exampleForm()["text"], "do": {"stories"}},
		"too long to show": {"text": {long.String()}},
	} {
		t.Run(name, func(t *testing.T) {
			page := newPageRig(t, api.ServerLimits()).post(form).wantStatus(http.StatusOK)
			ids := page.attributes("[id]", "id")
			targets := setOf(ids)
			if len(targets) != len(ids) || len(ids) > 1000 {
				t.Errorf("%d ids, %d of them distinct", len(ids), len(targets))
			}
			for _, href := range page.attributes(`[href^="#"]`, "href") {
				if !targets[href[1:]] {
					t.Errorf("%s leads nowhere", href)
				}
			}
		})
	}
}

func TestGraphNodesNeverOverlap(t *testing.T) {
	for _, articles := range []int{1, 2, 25, 200} {
		t.Run(fmt.Sprint(articles, " articles"), func(t *testing.T) {
			request, reply := api.Request{Articles: make([]api.Article, articles)}, &api.Reply{Articles: make([]api.Source, articles)}
			for i := range 200 {
				id, source := strconv.Itoa(i), &reply.Articles[i%articles]
				source.Sentences = append(source.Sentences, api.Sentence{ID: id, Score: 1})
				reply.Edges = append(reply.Edges, api.Edge{From: id, To: strconv.Itoa((i + 1) % 200), Weight: 1})
			}
			nodes := summaryResult(request, reply, false).Graph.Nodes
			if len(nodes) < mostNodes-1 {
				t.Fatalf("%d nodes", len(nodes))
			}
			for i, a := range nodes {
				touches := func(b components.Node) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < a.Radius+b.Radius }
				if slices.ContainsFunc(nodes[:i], touches) {
					t.Errorf("node %s overlaps another", a.ID)
				}
			}
		})
	}
}

// BenchmarkDeskRefresh times what a move of the slider costs with 25 newswire
// articles: upload, summary, page and compression, over loopback.
func BenchmarkDeskRefresh(b *testing.B) {
	file, err := os.Open("../../shared/eval/duc2006-query.jsonl")
	if err != nil {
		b.Skip("needs the evaluation data in ../shared")
	}
	defer file.Close()
	var cluster api.Request
	if err := json.NewDecoder(file).Decode(&cluster); err != nil || len(cluster.Articles) != 25 {
		b.Fatal(len(cluster.Articles), err)
	}
	form := url.Values{"do": {"refresh"}}
	for _, article := range cluster.Articles {
		form.Add("text", article.Text)
		form.Add("title", article.Title)
	}
	server := httptest.NewServer(newPageRig(b, api.ServerLimits()).app)
	defer server.Close()
	for i := 0; b.Loop(); i++ {
		form.Set("sentences", strconv.Itoa(1+i%20))
		request := byHtmx(multipartPost(server.URL+"/summary", form))
		request.RequestURI = ""
		reply, err := server.Client().Do(request)
		if err != nil {
			b.Fatal(err)
		}
		_, err = io.Copy(io.Discard, reply.Body)
		if reply.Body.Close(); err != nil || reply.StatusCode != http.StatusOK {
			b.Fatal(reply.Status, err)
		}
	}
}
