package web

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

func TestFormFragmentAndJSONPickTheSameSentences(t *testing.T) {
	rig := newPageRig(t, api.ServerLimits())
	form, three := exampleForm(), 3
	form.Set("sentences", "3")
	request := api.Request{Sentences: &three}
	for _, text := range form["text"] {
		request.Articles = append(request.Articles, api.Article{Text: text})
	}
	body, _ := json.Marshal(request)
	asJSON := httptest.NewRequest(http.MethodPost, "/api/v1/summary", bytes.NewReader(body))
	asJSON.Header.Set("Content-Type", "application/json")
	var reply api.Reply
	if err := json.Unmarshal(rig.send(asJSON).Body.Bytes(), &reply); err != nil || len(reply.Summary) != 3 {
		t.Fatalf("JSON gave %v, %v", reply.Summary, err)
	}

	for name, post := range map[string]*http.Request{
		"URL-encoded page":     encodedPost("/summary", form),
		"multipart page":       multipartPost("/summary", form),
		"URL-encoded fragment": byHtmx(encodedPost("/summary", form)),
		"multipart fragment":   byHtmx(multipartPost("/summary", form)),
	} {
		t.Run(name, func(t *testing.T) {
			page := rig.send(post).wantStatus(http.StatusOK)
			var want []string
			for _, choice := range reply.Summary {
				want = append(want, choice.Display)
				page.wantTexts(`mark#`+choice.ID+` a[href="#pick-`+choice.ID+`"]`, choice.Text)
			}
			page.wantTexts(".sentence", want...)
			if whole := strings.Contains(page.Body.String(), "<html"); whole != strings.HasSuffix(name, "page") {
				t.Errorf("is a whole page: %t", whole)
			}
			if vary := page.Header().Values("Vary"); !slices.Contains(vary, "HX-Request") || !slices.Contains(vary, "Accept-Encoding") {
				t.Errorf("Vary = %q", vary)
			}
		})
	}
}

func TestABadFormNamesTheCauseAndComesBack(t *testing.T) {
	const typed = "\nThe ferry sailed at dawn. <b>It was full.</b>"
	cases := map[string]struct {
		fields url.Values
		status int
		cause  string
	}{
		"no text":               {url.Values{"text": {" \n"}}, 422, "no text to summarize"},
		"length in letters":     {url.Values{"sentences": {"five"}}, 422, `Sentences must be a whole number, not "five"`},
		"zero length":           {url.Values{"sentences": {"0"}}, 422, "Sentences must be at least 1"},
		"percent past 100":      {url.Values{"unit": {"percent"}, "percent": {"150"}}, 422, "Percent must"},
		"percent not a number":  {url.Values{"unit": {"percent"}, "percent": {"NaN"}}, 422, "Percent must be a number"},
		"unknown action":        {url.Values{"do": {"shred"}}, 422, "shred"},
		"ambiguous date":        {url.Values{"published": {"01/02/2024"}}, 422, "The date of article 1 must be"},
		"text past the limit":   {url.Values{"text": {strings.Repeat("word ", 1000)}}, 413, "4096 bytes"},
		"too many articles":     {url.Values{"text": {"One.", "Two.", "Three.", "Four."}}, 413, "3 at most"},
		"too many links":        {url.Values{"links": {"ftp://a\nftp://b\nftp://c"}}, 413, "3 at most"},
		"every article is read": {url.Values{"known": {"k1"}}, 422, "marked as already read"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			rig := newPageRig(t, api.Limits{TextBytes: 4096, FileBytes: 4096, Articles: 3})
			form := url.Values{"text": {typed}, "title": {`"Ferry"`}, "query": {"dawn"}}
			maps.Copy(form, c.fields)
			page := rig.post(form).wantStatus(c.status)
			page.wantOne("#alert", c.cause)
			back := page.form()
			for field, want := range form {
				if field != "do" && !slices.Equal(back[field][:len(want)], want) {
					t.Errorf("%s came back as %q, want %q", field, back[field], want)
				}
			}

			fragment := rig.send(byHtmx(multipartPost("/summary", form))).wantStatus(c.status)
			fragment.wantOne(".problem", c.cause)
			if target := fragment.Header().Get("HX-Retarget"); target != "#alert" {
				t.Errorf("HX-Retarget = %q", target)
			}
		})
	}
}

func TestABodyThatIsNoFormIsRefused(t *testing.T) {
	const part = "--x\r\nContent-Disposition: form-data; name=text\r\n\r\n"
	huge := strings.Repeat("a", 2<<20)
	cases := map[string]struct {
		contentType, body string
		status            int
		kept              string
	}{
		"JSON":                  {"application/json", "{}", 415, ""},
		"a bad escape":          {"application/x-www-form-urlencoded", "text=Kept&title=%zz", 400, "Kept"},
		"multipart cut short":   {"multipart/form-data; boundary=x", part + "Kept\r\n" + part + "cut", 400, "Kept"},
		"URL-encoded too large": {"application/x-www-form-urlencoded", "text=" + huge, 413, ""},
		"multipart too large":   {"multipart/form-data; boundary=x", part + "Kept\r\n" + part + huge, 413, "Kept"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			request := httptest.NewRequest(http.MethodPost, "/summary", strings.NewReader(c.body))
			request.Header.Set("Content-Type", c.contentType)
			page := newPageRig(t, api.Limits{TextBytes: 4096, FileBytes: 4096, Articles: 3}).send(request).wantStatus(c.status)
			page.wantTexts("#boxes textarea", c.kept)
		})
	}
}

func TestAFullFormOf200ArticlesIsRead(t *testing.T) {
	const formArticles = 200
	form := url.Values{"text": slices.Repeat([]string{"The ferry sailed at dawn."}, formArticles)}
	page := newPageRig(t, api.ServerLimits()).post(form).press("#summarize").wantStatus(http.StatusOK)
	if got := len(page.find(".source")); got != formArticles {
		t.Errorf("%d sources, want %d", got, formArticles)
	}
}

func TestBoxesAreNumberedAsTheirSources(t *testing.T) {
	form := url.Values{"text": {"", "The choir won.", "The ferry sailed."}, "title": {"", "Choir", "Ferry"}, "aside": {"1"}}
	page := newPageRig(t, api.ServerLimits()).post(form).wantStatus(http.StatusOK)
	page.wantTexts("#boxes textarea", "", "The choir won.", "The ferry sailed.")
	page.wantTexts("#boxes .badge", "", "", "1")
	page.wantTexts("#source-1 h3", "Ferry")
	page = page.press(`[value="restore"]`)
	page.wantTexts("#boxes .badge", "", "1", "2")
	page.wantTexts(".source h3", "Choir", "Ferry")
}

func TestRemovingAStorysLastArticleBringsTheOthersBack(t *testing.T) {
	page := newPageRig(t, api.ServerLimits()).post(url.Values{"text": {"The choir won.", "The ferry sailed."}, "do": {"story k1"}})
	page.wantTexts(".sentence", "The choir won.")
	page.press(".remove").press("#summarize").wantStatus(http.StatusOK).wantTexts(".sentence", "The ferry sailed.")
}

func TestAnArticleAlreadyReadIsNotQuoted(t *testing.T) {
	form := exampleForm()
	form.Set("known", "0")
	page := newPageRig(t, api.ServerLimits()).post(form).wantStatus(http.StatusOK)
	page.wantOne("#source-1 header .tag", "Already read")
	page.wantTexts(`#source-1 mark, #source-1 .add`)
	if len(page.summary()) == 0 {
		t.Error("the summary is empty")
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const markup = `"></textarea><script>alert(1)</script>`
	form := url.Values{
		"text": {"The ferry sailed " + markup + " at dawn."}, "title": {markup}, "source": {markup}, "query": {markup},
		"url": {"javascript:alert(1)"}, "links": {markup}, "history": {markup},
	}
	page := newPageRig(t, api.ServerLimits()).post(form).wantStatus(http.StatusOK)
	page.wantTexts(`body script, [href^="javascript"]`)
	page.wantOne(".sentence", markup)
}

func TestExport(t *testing.T) {
	rig := newPageRig(t, api.ServerLimits())
	page := rig.post(exampleForm()).press(".drop")
	first, dropped := page.texts(".sentence")[0], page.texts("#dropped .quoted")[0]
	cases := map[string]struct {
		fields      url.Values
		status      int
		file, holds string
	}{
		"bullets":        {url.Values{"format": {"markdown"}}, 200, "summary.md", "\n- "},
		"paragraph":      {url.Values{"format": {"text"}, "layout": {"paragraph"}}, 200, "summary.txt", first},
		"stories":        {url.Values{"format": {"html"}, "view": {"stories"}}, 200, "summary.html", "<h"},
		"unknown format": {url.Values{"format": {"rtf"}}, 422, "", "Format must be"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			form := page.form()
			maps.Copy(form, c.fields)
			file := rig.send(multipartPost("/export", form)).wantStatus(c.status)
			if got := file.Header().Get("Content-Disposition"); !strings.Contains(got, c.file) || !strings.Contains(file.Body.String(), c.holds) {
				t.Errorf("got %q, want %s holding %q:\n%s", got, c.file, c.holds, file.Body)
			}
			if summary, _, _ := strings.Cut(file.Body.String(), "\n"); name == "paragraph" && strings.Contains(summary, dropped) {
				t.Errorf("the dropped sentence was exported: %s", summary)
			}
		})
	}
}

func TestTheAPIPageHasEveryRouteAndItsExamplesRun(t *testing.T) {
	rig := newPageRig(t, api.ServerLimits())
	page := rig.get("/api").wantStatus(http.StatusOK)
	for path, item := range loadOpenAPI(t).Paths.Map() {
		for method, operation := range item.Operations() {
			page.wantTexts(".route#"+operation.OperationID+" > h3 + p", method+" "+path)
		}
	}
	page.wantOne(".route:first-of-type samp", `"summary": [`)
	page.wantOne("#getBriefing", "since: The start of the period")
	for _, id := range []string{"summarize", "stories", "timeline", "save"} {
		command := page.texts("#" + id + " > pre")[0]
		_, body, _ := strings.Cut(command, "-d '")
		request := httptest.NewRequest(http.MethodPost, strings.Fields(command)[1], strings.NewReader(strings.TrimSuffix(body, "'")))
		request.Header.Set("Content-Type", "application/json")
		if reply := rig.send(request); reply.Code/100 != 2 {
			t.Errorf("%s\ngave %d: %s", command, reply.Code, reply.Body)
		}
	}
}

func TestARefreshSendsOnlyTheParagraphsThatChanged(t *testing.T) {
	rig := newPageRig(t, api.ServerLimits())
	form := url.Values{"text": {"The ferry sailed at dawn.\n\nADVERTISEMENT\n\nFog closed the channel."}}
	first := rig.send(byHtmx(multipartPost("/summary", form)))
	form["drawn"], form["marks"] = first.attributes("[name=drawn]", "value"), first.attributes("[name=marks]", "value")
	cases := map[string]struct {
		change     url.Values
		target     string
		paragraphs []string
	}{
		"nothing":           {nil, "#summary", nil},
		"a drop":            {url.Values{"do": first.attributes("#pick-a1s3 .drop", "value")}, "#summary", []string{"p1-3"}},
		"the source's name": {url.Values{"source": {"Renamed"}}, "", []string{"p1-1", "p1-2", "p1-3"}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			changed := maps.Clone(form)
			maps.Copy(changed, c.change)
			page := rig.send(byHtmx(multipartPost("/summary", changed))).wantStatus(http.StatusOK)
			target, paragraphs := page.Header().Get("HX-Retarget"), page.attributes("p:has(.line)", "id")
			if target != c.target || !slices.Equal(paragraphs, c.paragraphs) {
				t.Errorf("sent %q to %q, want %q to %q", paragraphs, target, c.paragraphs, c.target)
			}
		})
	}
}
