package web

import (
	"hash/crc32"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// These forms have no keys, so a pin has only its words to go by.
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
			if told := len(page.find(`.notice:contains("1 pin no longer applies")`)) == 1; told != (c.want == "") {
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
			if c.out != "" && len(page.find(".dropped > #"+own)) != 1 {
				t.Errorf("%s is not shown as dropped", own)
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
	form := exampleForm()
	form["do"] = slices.Repeat([]string{"pin a1s1.x", "drop a1s1.x"}, 50)
	if steps := len(newPageRig(t, api.ServerLimits()).post(form).form()["history"]); steps != 50 {
		t.Errorf("%d steps, want 50", steps)
	}
}

// The marks are as an earlier release wrote them: an edition, then ids and digests with no key.
func TestMarksWithoutKeysStillHold(t *testing.T) {
	digest := func(text string) string { return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(text))), 36) }
	page := newPageRig(t, api.ServerLimits()).post(url.Values{
		"text":  {"The ferry sailed at dawn. It carried forty passengers. Gulls circled the mast."},
		"marks": {"1xk2p9 +a1s3." + digest("Gulls circled the mast.") + " -a1s1." + digest("The ferry sailed at dawn.")},
	})
	page.wantTexts(".choice:has([aria-pressed=true]) .sentence", "Gulls circled the mast.")
	page.press("#dropped button").wantTexts("#dropped")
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
