package web

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

func TestAPinFollowsItsSentenceThroughEdits(t *testing.T) {
	const (
		pinned = "The café on the quay stayed shut."
		first  = "The ferry sailed at dawn. It carried forty passengers."
		second = "Fog delayed the ferry at dawn. " + pinned
	)
	cases := map[string]struct {
		edit url.Values
		// want is the pinned sentence's new id, or "" if the pin is cleared.
		want string
	}{
		"no edit":                              {url.Values{"text": {first, second}}, "a2s2"},
		"a sentence is put before it":          {url.Values{"text": {first, "Gulls circled the mast. " + second}}, "a2s3"},
		"an earlier article goes":              {url.Values{"text": {second}, "key": {"k2"}}, "a1s2"},
		"another article repeats it":           {url.Values{"text": {pinned + " " + first, "Gulls circled the mast. " + second}}, "a2s3"},
		"it is reworded":                       {url.Values{"text": {first, strings.Replace(second, "shut", "open", 1)}}, ""},
		"it is reworded, but not in a reprint": {url.Values{"text": {first, strings.Replace(second, "shut", "open", 1), second}}, ""},
		"its article goes, but not a reprint":  {url.Values{"text": {first, second}, "key": {"k1", "k3"}}, ""},
		"its article goes":                     {url.Values{"text": {first}}, ""},
		"its article is already read":          {url.Values{"text": {first, second}, "known": {"1"}}, ""},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			rig := newPageRig(t, api.ServerLimits())
			c.edit["marks"] = rig.post(url.Values{"text": {first, second}}).press("#pin-a2s2").form()["marks"]
			page := rig.post(c.edit).wantStatus(http.StatusOK)
			if got := strings.Join(page.attributes("[aria-pressed=true]", "id"), " "); strings.TrimPrefix(got, "pin-") != c.want {
				t.Errorf("pinned: %q, want %q", got, c.want)
			}
			if told := len(page.find(`.notice:contains("1 pin no longer applies")`)) == 1; told != (c.want == "") {
				t.Errorf("told of a cleared pin: %t", told)
			}
		})
	}
}

func TestShapingAndUndoing(t *testing.T) {
	start := newPageRig(t, api.ServerLimits()).post(url.Values{"sentences": {"1"}, "text": {
		"A trawler sank off Skarholm in a storm on Monday. The crew of the lifeboat reached the wreck after six hours.\n\nADVERTISEMENT",
		"The owner of the trawler flew to Skarholm with the families of its five men. After six hours, the crew of the lifeboat reached the wreck.",
	}}).press("#pin-a1s2, #a1s2 ~ .add")
	const own, other = "a1s2", "a2s2"
	cases := map[string]struct{ button, in, out string }{
		"drop":              {"#pick-a1s2 .drop", "", other},
		"swap":              {"#pick-a1s2 .swap", other, own},
		"drop one wording":  {"#pick-a1s2 .reword", other, own},
		"add left-out text": {".left-out .add", "a1s3", ""},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			page := start.press(c.button).wantStatus(http.StatusOK)
			longer := page.form()
			longer.Set("sentences", "9")
			got := page.rig.post(longer).summary()
			if c.in != "" && !slices.Contains(got, c.in) || slices.Contains(got, c.out) {
				t.Errorf("summary = %v, want it with %q and without %q", got, c.in, c.out)
			}
			if c.out != "" && len(page.find(".dropped > #"+own)) != 1 {
				t.Errorf("%s is not shown as dropped", own)
			}
			page.press("#undo").wantTexts(".sentence", start.texts(".sentence")...)
		})
	}
}

func TestTheSameWordsAreNotOfferedAsAnotherWording(t *testing.T) {
	const fact = " The crew of the lifeboat reached the wreck after six hours."
	page := newPageRig(t, api.ServerLimits()).post(url.Values{"sentences": {"1"}, "text": {
		"A trawler sank off Skarholm in a storm on Monday, with five men aboard and a full hold." + fact,
		"The owner of the trawler flew to Skarholm with the families of its five men." + fact,
	}}).press("#pin-a1s2, #a1s2 ~ .add")
	page.wantTexts("#pick-a1s2 .quoted, #pick-a1s2 .swap", fact[1:])
}

func TestDroppingEverySentenceLeavesAWayBack(t *testing.T) {
	page := newPageRig(t, api.ServerLimits()).post(url.Values{"text": {"The ferry sailed at dawn."}})
	page.press(".drop").wantStatus(http.StatusOK).press("#dropped button").wantTexts(".sentence", "The ferry sailed at dawn.")
}

func TestMorePinsThanTheLengthAreAllKept(t *testing.T) {
	form := newPageRig(t, api.ServerLimits()).post(exampleForm()).press("[aria-pressed=false]").press("[aria-pressed=false]").form()
	form.Set("sentences", "1")
	newPageRig(t, api.ServerLimits()).post(form).wantStatus(http.StatusOK).wantTexts(".pin", "Pinned", "Pinned")
}

func TestTheUndoHistoryIsBounded(t *testing.T) {
	form := exampleForm()
	form["do"] = slices.Repeat([]string{"pin a1s1.x", "drop a1s1.x"}, 50)
	if steps := len(newPageRig(t, api.ServerLimits()).post(form).form()["history"]); steps != 50 {
		t.Errorf("%d steps, want 50", steps)
	}
}

func TestANoteLeadsToItsSourceAndCanBeRemoved(t *testing.T) {
	const written = "Okafor said the sea wall would fail."
	page := newPageRig(t, api.ServerLimits()).post(url.Values{
		"text": {"Chief engineer Ngozi Okafor inspected the harbour. " + written}, "sentences": {"1"},
	}).press("#pick-a1s1 .drop")
	page.wantOne(`.sentence ins[data-origin="a1s1"]`, "Ngozi")
	page.wantTexts(`.notes a[href="#a1s1"]`, "from this sentence")

	removed := page.press(".unnote")
	removed.wantTexts(".sentence", written)
	removed.press(".renote").wantOne(".sentence ins", "Ngozi")
	saved := removed.press("#save").texts("#saved-link")[0]
	page.rig.get(saved).wantTexts(".sentence", written)
	page.rig.get(saved+"/edit").wantTexts(".sentence", written)
	page.rig.get(page.press("#save").texts("#saved-link")[0]).wantOne(".sentence ins", "Ngozi")

	form := page.form()
	form.Set("plain", "on")
	page.rig.post(form).wantTexts(".sentence", written)
}
