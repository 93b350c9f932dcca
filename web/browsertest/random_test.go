package browsertest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// user acts at random without waiting for replies, and remembers what it did.
type user struct {
	*tab
	random *rand.Rand
	site   *site
	// given holds each text that was typed or imported, with its citation.
	given map[string]citation
	// marks holds "pin" or "drop" by the words of a sentence. No two sentences are alike.
	marks   map[string]string
	written int
}

// typed makes a text of the user's own.
func (u *user) typed() string {
	u.written++
	text := invented(u.written, 3)
	u.given[text] = citation{}
	return text
}

// link makes a link to a new page.
func (u *user) link() string {
	u.written++
	page := u.site.page("good", u.written)
	u.given[page.Text] = page.citation
	return page.URL
}

func (u *user) file() {
	text := u.typed()
	name := fmt.Sprint("file", u.written, ".txt")
	u.given[text] = citation{Source: name}
	u.dropFiles(map[string]string{name: text})
}

// pick runs a script on a random match, e, and returns its result or "".
func (u *user) pick(selector, script string) string {
	return eval[string](u.tab, `(all => { const e = all[%d %% all.length]; return e ? (%s) ?? "" : "" })(document.querySelectorAll(%q))`, u.random.IntN(1000), script, selector)
}

func (u *user) click(selector string) { u.pick(selector, `e.click()`) }

// write pastes a text in a random match, and reports whether there was one.
func (u *user) write(selector, text string) bool {
	return u.pick(selector, fmt.Sprintf(`e.value = %q, e.dispatchEvent(new InputEvent("input", {bubbles: true, inputType: "insertFromPaste"})), "done"`, text)) != ""
}

func (u *user) add(text string) {
	u.click("#add")
	u.write(".box:last-child textarea", text)
}

// edit changes the text of a random box that has one.
func (u *user) edit(boxes string, change func(text string) string) {
	key, text, _ := strings.Cut(u.pick(boxes+":not(.reading)", `e.querySelector("[name=key]").value + " " + e.querySelector("textarea").value.trim()`), " ")
	if _, isGiven := u.given[text]; isGiven {
		u.write(".box:has([value="+key+"]) textarea", change(text))
	}
}

func (u *user) correct(change func(text string) string) {
	u.edit(".box", func(text string) string {
		cited, corrected := u.given[text], change(text)
		delete(u.given, text)
		u.given[corrected] = cited
		return corrected
	})
}

func (u *user) replace(with func() string) {
	u.edit(".box", func(text string) string {
		delete(u.given, text)
		return with()
	})
}

func (u *user) mark(selector, mark string) {
	if sentence := u.pick(selector, `e.click(), e.closest(".choice").querySelector(".context mark").textContent`); sentence != "" {
		u.marks[sentence] = mark
	}
}

// regret drops a sentence that has no mark, and at once takes that back.
func (u *user) regret() {
	sentence := u.pick(".choice .context mark", `e.textContent`)
	if sentence != "" && u.marks[sentence] == "" {
		eval[bool](u.tab, `(e => (e?.closest(".choice").querySelector(".drop").click(), e && document.querySelector("#undo").click(), true))
			([...document.querySelectorAll(".context mark")].find(e => e.textContent == %q))`, sentence)
	}
}

func (u *user) step() {
	press := func(selector string) func() { return func() { u.click(selector) } }
	steps := []func(){
		func() { u.add(u.typed()) },
		func() { u.add(u.link()) },
		func() { u.add("Read this: " + u.link() + "\n" + u.link()) },
		u.file,
		func() { u.replace(u.link) },
		func() { u.replace(u.typed) },
		func() {
			u.edit(`.box:has([name=imported][value^="{"])`, func(text string) string { return text + "\n" + u.link() })
		},
		func() {
			u.latency.Store(int64(300 * time.Millisecond))
			u.file()
			if text := u.typed(); !u.write(".reading textarea:placeholder-shown", text) {
				delete(u.given, text)
			}
		},
		func() {
			u.correct(func(text string) string { u.written++; return invented(u.written, 1) + " " + text })
		},
		func() { u.correct(func(text string) string { return strings.Replace(text, "moved", "taken", 1) }) },
		func() { u.mark("[aria-pressed=false]", "pin") },
		func() { u.mark("[aria-pressed=false]", "pin") },
		func() { u.mark(".drop", "drop") },
		u.regret, u.regret,
		func() { u.paste("#sentences", fmt.Sprint(1+u.random.IntN(9))) },
		func() { u.reload(); u.shows(0, "#desk[inert]") },
		press(".remove"), press("#removed button"), press("[name=aside]"), press("#summarize"),
		press("#stories, #merge"), press(`[value^="story "]`), press(`[value="restore"]`),
	}
	// A request that gets a long delay is overtaken by the next.
	u.latency.Store(u.random.Int64N(int64(250 * time.Millisecond)))
	steps[u.random.IntN(len(steps))]()
	time.Sleep(time.Duration(u.random.Int64N(int64(60 * time.Millisecond))))
}

// check puts every article back in use, and then expects each text with its
// citation, and each pin and drop or a notice.
func (u *user) check() {
	u.latency.Store(0)
	for u.pick("#removed button, [name=aside]:checked", `e.click(), "more"`) != "" {
	}
	for _, button := range []string{"#summarize", `[value="restore"]`, "#merge"} {
		u.click(button)
		u.shows(0, "#alert *, .reading")
	}
	all, copied, articles := "", u.copied(), u.articles()
	for i, a := range articles {
		if want, isGiven := u.given[a.Text]; !isGiven || a.citation != want {
			u.t.Errorf("a box holds %q, want it cited as %q (given: %t)", a, want, isGiven)
		}
		parts := slices.DeleteFunc([]string{a.Title, a.Source, a.Published, a.URL}, func(part string) bool { return part == "" })
		if line := fmt.Sprintf("\n[%d] %s", i+1, strings.Join(parts, ", ")); !strings.Contains(copied, line) {
			u.t.Errorf("no %q in:\n%s", line, copied)
		}
		all += a.Text
	}
	for i, sentence := range u.texts(".context mark") {
		if cited := eval[int](u.tab, `+document.querySelectorAll(".choice > .badge")[%d].textContent`, i); !strings.Contains(articles[cited-1].Text, sentence) {
			u.t.Errorf("%q is cited to %d", sentence, cited)
		}
	}
	for text, cited := range u.given {
		// A file cannot outlast a reload or its box, and says so.
		if !strings.Contains(all, text) && !slices.Contains(u.texts("[name=failure]"), cited.Source+" was not read. Add it again.") {
			u.t.Errorf("lost: %q, cited as %q", text, cited)
		}
	}
	u.checkMarks(all)
}

func (u *user) checkMarks(all string) {
	shown := map[string][]string{"pin": u.texts(".choice:has([aria-pressed=true]) .context mark"), "drop": u.texts("#dropped .quoted")}
	edited := map[string]int{}
	for sentence, mark := range u.marks {
		if !strings.Contains(all, sentence) {
			edited[mark]++
		} else if !slices.Contains(shown[mark], sentence) {
			u.t.Errorf("lost: the %s of %q", mark, sentence)
		}
	}
	for mark, sentences := range shown {
		for _, sentence := range sentences {
			if u.marks[sentence] != mark {
				u.t.Errorf("the %s of %q was not made, or was undone", mark, sentence)
			}
		}
	}
	for mark, count := range edited {
		u.says("#result .notice", fmt.Sprint(count, " ", mark))
	}
	if len(u.marks) == 0 {
		u.t.Error("nothing was pinned or dropped")
	}
}

func TestRandomActionsLoseNothingAndCiteRightly(t *testing.T) {
	b := openDesk(t)
	b.allowClipboard()
	b.failuresExpected = true
	for seed := range uint64(3) {
		b.subtest(fmt.Sprint("seed ", seed), func(b *tab) {
			u := &user{tab: b, random: rand.New(rand.NewPCG(seed, 0)), site: newSite(b.t), given: map[string]citation{}, marks: map[string]string{}}
			u.add(u.typed())
			u.add(u.typed())
			u.summarize()
			u.mark(".drop", "drop")
			for range 45 {
				u.step()
			}
			u.check()
		})
	}
}
