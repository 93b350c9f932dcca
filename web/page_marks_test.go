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
		"no edit":                     {url.Values{"text": {first, second}}, "a2s2"},
		"a sentence is put before it": {url.Values{"text": {first, "Gulls circled the mast. " + second}}, "a2s3"},
		"an earlier article goes":     {url.Values{"text": {second}}, "a1s2"},
		"another article repeats it":  {url.Values{"text": {pinned + " " + first, "Gulls circled the mast. " + second}}, "a2s3"},
		"it is reworded":              {url.Values{"text": {first, strings.Replace(second, "shut", "open", 1)}}, ""},
		"its article goes":            {url.Values{"text": {first}}, ""},
		"its article is already read": {url.Values{"text": {first, second}, "known": {"1"}}, ""},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			rig := newPageRig(t, api.ServerLimits())
			c.edit["marks"] = rig.post(url.Values{"text": {first, second}}).press("#pin-a2s2").form()["marks"]
			page := rig.post(c.edit).wantStatus(http.StatusOK)
			if got := strings.Join(page.attributes("[aria-pressed=true]", "id"), " "); strings.TrimPrefix(got, "pin-") != c.want {
				t.Errorf("pinned: %q, want %q", got, c.want)
			}
			if told := len(page.find(`.notice:contains("1 pin that no longer applies")`)) == 1; told != (c.want == "") {
				t.Errorf("told of a cleared pin: %t", told)
			}
		})
	}
}

func TestShapingAndUndoing(t *testing.T) {
	start := newPageRig(t, api.ServerLimits()).post(exampleForm())
	const confirmed = ".choice:has(.evidence-foot button)"
	own := strings.TrimPrefix(start.attributes(confirmed, "id")[0], "pick-")
	others := start.attributes("#pick-"+own+" .quoted", "href")
	leftOut := start.attributes(".left-out > [id]", "id")[0]
	cases := map[string]struct{ button, in, out string }{
		"drop":              {confirmed + " .drop", "", others[len(others)-1][1:]},
		"swap":              {confirmed + " .swap", others[0][1:], own},
		"drop one wording":  {confirmed + " .evidence-foot button", "", own},
		"add left-out text": {".left-out .add", leftOut, ""},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			page := start.press(c.button).wantStatus(http.StatusOK)
			got := page.summary()
			if c.in != "" && !slices.Contains(got, c.in) || slices.Contains(got, c.out) {
				t.Errorf("summary = %v, want it with %q and without %q", got, c.in, c.out)
			}
			if c.out != "" && len(page.find(".dropped > #"+c.out)) != 1 {
				t.Errorf("%s is not shown as dropped", c.out)
			}
			page.press("#undo").wantTexts(".sentence", start.texts(".sentence")...)
		})
	}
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
	d := newDraft(api.ServerLimits())
	d.actions = slices.Repeat([]string{"pin a1s1.x", "drop a1s1.x"}, undoSteps)
	if err := d.act(); err != nil || len(d.History) != undoSteps {
		t.Errorf("%d steps, %v; want %d", len(d.History), err, undoSteps)
	}
}
