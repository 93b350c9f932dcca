package web

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

func TestTheExampleShowsItsOneDifference(t *testing.T) {
	page := newPageRig(t, api.ServerLimits()).get("/").press("#example").wantStatus(http.StatusOK)
	page.wantTexts(".differences .figure", "14", "17")
	side := page.attributes(".differences .quoted", "href")[0][1:]
	page.press("#pin-"+side+", #"+side+" ~ .add").wantTexts("#pick-"+side+" .flag", "Figures differ")
	page.wantOne(`.left-out:contains("ADVERTISEMENT") .tag`, "advert")
}

func TestADisputedSentenceHasNoTickAndListsEveryRival(t *testing.T) {
	toll := func(n string) string {
		return "A fire at the Dunmarrow timber warehouse killed " + n + " workers on Friday, police said."
	}
	vote := func(verb string) string {
		return "The council " + verb + " the plan for a new stadium at Dunmarrow on Friday."
	}
	for name, c := range map[string]struct {
		texts, dates  []string
		flag, heading string
		rivals        int
	}{
		"two give another figure": {[]string{toll("15"), toll("12"), toll("12")}, nil, "Figures differ", "Where the sources differ", 2},
		"one of two does":         {[]string{toll("12"), toll("12"), toll("15")}, nil, "Figures differ", "Where the sources differ", 1},
		"one says the opposite":   {[]string{vote("approved"), vote("rejected")}, nil, "Disputed", "Where the sources differ", 1},
		"the toll grew":           {[]string{toll("15"), toll("12")}, []string{"2024-03-10", "2024-03-08"}, "Updated figure", "Updated figures", 1},
	} {
		t.Run(name, func(t *testing.T) {
			form := url.Values{"published": c.dates, "sentences": {"1"}}
			for i, text := range c.texts { // What follows keeps them from being reprints.
				form.Add("text", text+" "+[]string{
					"Residents of Quay Street gathered outside the town hall until late in the evening to hear the news.",
					"A spokeswoman for the county promised a full report, to be published before the end of the summer.",
					"Traffic on the coast road was held up for several hours, and two bus routes had to be diverted.",
				}[i])
			}
			page := newPageRig(t, api.ServerLimits()).post(form).wantStatus(http.StatusOK)
			if !slices.Contains(page.summary(), "a1s1") {
				page = page.press("#a1s1 ~ .add")
			}
			page.wantTexts("#pick-a1s1 .flag", c.flag)
			page.wantTexts(".differences .rule", c.heading)
			page.wantTexts("#pick-a1s1 .confirmed, .confirms")
			if got := len(page.find("#pick-a1s1 .differs + .quotes li")); got != c.rivals {
				t.Errorf("%d rivals, want %d", got, c.rivals)
			}
		})
	}
}

func TestAStrayIsNamedAndOneClickKeepsIt(t *testing.T) {
	form := exampleForm()
	form.Add("text", "The Marlowe Street choir won first prize at the spring festival on Saturday. Its forty singers performed a new "+
		"setting of an old harvest song. The judges praised the choir's diction and its quiet ending. The prize will pay for a concert tour.")
	page := newPageRig(t, api.ServerLimits()).post(form)
	page.wantOne(`.notice:contains("left out")`, "Article 4 is left out: it is about another event")
	page.wantOne("#source-4 header .tag", "Left out")
	page.press(`[value^="keep "]`).wantTexts(`.notice:contains("left out"), #source-4 header .tag`)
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
	for i := range 10_001 {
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
			targets := map[string]bool{}
			for _, id := range ids {
				targets[id] = true
			}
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

func TestAnArticleThatWasMovedIsNoStrayInItsStory(t *testing.T) {
	form := exampleForm()
	form.Add("text", "A pupil has discovered a comet with a telescope that she built herself.")
	form.Set("do", "stories")
	rig := newPageRig(t, api.ServerLimits())
	form = rig.post(form).form()
	form.Add("text", "The choir won first prize at the festival.")
	form["do"] = []string{"move k1 k4", "story k1 k2 k3 k4"}
	page := rig.post(form).wantStatus(http.StatusOK)
	page.wantOne("#source-4", "comet")
	page.wantTexts(`.notice:contains("left out")`)
}

func TestAStoryThatIsWhollyReadIsNamed(t *testing.T) {
	form := url.Values{"text": {"The ferry sailed at dawn.", "The choir won first prize."}, "known": {"k2"}, "do": {"stories"}}
	newPageRig(t, api.ServerLimits()).post(form).wantOne(`.notice:contains("nothing new")`, "Article 2")
}
