package browsertest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// user acts at random without waiting for replies, and remembers what it did.
type user struct {
	*tab
	random *rand.Rand
	// typed holds what was typed, by the key of its box.
	typed map[string]string
	// marks holds "pin" or "drop" by the words of a sentence. No two sentences are alike.
	marks   map[string]string
	written int
}

// sentence makes one that shares no fact with another.
func (u *user) sentence() string {
	word := func() string {
		u.written++
		return strings.Map(func(digit rune) rune { return rune("bdgklmnprt"[digit-'0']) }, fmt.Sprint(u.written)) + "orant"
	}
	return fmt.Sprintf("The %s was moved to the %s by the %s of the %s.", word(), word(), word(), word())
}

// pick clicks a random match, if there is one, and returns what the expression gives for it.
func (u *user) pick(selector, expression string) string {
	return eval[string](u.tab, `(all => { const e = all[%d %% all.length]; if (!e) return "";
		const value = %s; if (!e.matches("textarea")) e.click(); return value })(document.querySelectorAll(%q))`, u.random.IntN(1000), expression, selector)
}

func (u *user) write(key, text string) {
	u.typed[key] = text
	eval[bool](u.tab, `(e => (e.value = %q, e.dispatchEvent(new Event("input", {bubbles: true}))))(document.querySelector('.box:has([value=%s]) textarea'))`, text, key)
}

func (u *user) add() {
	u.pick("#add", `""`)
	u.write(u.texts(".box:last-child [name=key]")[0], u.sentence()+" "+u.sentence()+" "+u.sentence())
}

func (u *user) mark(selector, mark string) {
	if sentence := u.pick(selector, `e.closest(".choice").querySelector(".context mark").textContent`); sentence != "" {
		u.marks[sentence] = mark
	}
}

func (u *user) edit(change func(text string) string) {
	if key := u.pick(".box textarea", `e.closest(".box").querySelector("[name=key]").value`); u.typed[key] != "" {
		u.write(key, change(u.typed[key]))
	}
}

func (u *user) step() {
	press := func(selector string) func() { return func() { u.pick(selector, `""`) } }
	steps := []func(){
		u.add,
		func() { u.edit(func(text string) string { return u.sentence() + " " + text }) },
		func() { u.edit(func(text string) string { return strings.Replace(text, "moved", "taken", 1) }) },
		func() { u.mark("[aria-pressed=false]", "pin") },
		func() { u.mark("[aria-pressed=false]", "pin") },
		func() { u.mark(".drop", "drop") },
		func() { u.paste("#sentences", fmt.Sprint(1+u.random.IntN(9))) },
		func() { u.do(chromedp.Reload()) },
		press(".remove"), press("#removed button"), press("[name=aside]"), press("#summarize"),
		press("#stories, #merge"), press(`[value^="story "]`), press(`[value="restore"]`),
	}
	u.latency.Store(u.random.Int64N(int64(120 * time.Millisecond)))
	steps[u.random.IntN(len(steps))]()
	time.Sleep(time.Duration(u.random.Int64N(int64(100 * time.Millisecond))))
}

// check puts every article back in use, and then expects each text, pin and drop, or a notice.
func (u *user) check() {
	u.latency.Store(0)
	for u.pick("#removed button, [name=aside]:checked", `"more"`) != "" {
	}
	for _, button := range []string{"#summarize", `[value="restore"]`, "#merge"} {
		u.pick(button, `""`)
		u.shows(0, "#alert *")
	}
	all, keys, texts := "", u.texts("[name=key]"), u.texts("[name=text]")
	for key, text := range u.typed {
		if i := slices.Index(keys, key); i < 0 || texts[i] != text {
			u.t.Errorf("lost: %q", text)
		}
		all += text
	}
	shown := map[string][]string{"pin": u.texts(".choice:has([aria-pressed=true]) .context mark"), "drop": u.texts("#dropped .quoted")}
	edited := map[string]int{}
	for sentence, mark := range u.marks {
		if !strings.Contains(all, sentence) {
			edited[mark]++
		} else if !slices.Contains(shown[mark], sentence) {
			u.t.Errorf("lost: the %s of %q", mark, sentence)
		}
	}
	for mark, count := range edited {
		u.says("#result .notice", fmt.Sprint(count, " ", mark))
	}
	if len(u.marks) == 0 {
		u.t.Error("nothing was pinned or dropped")
	}
}

func TestRandomActionsLoseNothingInSilence(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			u := &user{tab: openDesk(t), random: rand.New(rand.NewPCG(seed, 0)), typed: map[string]string{}, marks: map[string]string{}}
			u.failuresExpected = true
			u.add()
			u.add()
			u.summarize()
			u.mark(".drop", "drop")
			for range 60 {
				u.step()
			}
			u.check()
		})
	}
}
