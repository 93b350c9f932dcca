package browsertest

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"github.com/verbatim-summarizer/verbatim/internal/api"
)

// BenchmarkSliderToPaint times, in the browser, from a move of the slider to the
// end of the first frame that shows its summary. There are 25 newswire articles.
func BenchmarkSliderToPaint(b *testing.B) {
	file, err := os.Open("../../../shared/eval/duc2006-query.jsonl")
	if err != nil {
		b.Skip("needs the evaluation data in ../shared")
	}
	defer file.Close()
	var cluster api.Request
	if err := json.NewDecoder(file).Decode(&cluster); err != nil || len(cluster.Articles) != 25 {
		b.Fatal(len(cluster.Articles), err)
	}
	desk := openDesk(b)
	desk.failuresExpected = true
	var texts []string
	for _, article := range cluster.Articles {
		texts = append(texts, article.Text)
	}
	encoded, _ := json.Marshal(texts)
	eval[bool](desk, `%s.map((text, i) => { if (i >= 2) document.querySelector("#add").click();
		document.querySelectorAll("[name=text]")[i].value = text }).length > 0`, encoded)
	desk.summarize()
	call(desk, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
	before := desk.processorTimes()
	var waits, replies []float64
	for i := 0; b.Loop(); i++ {
		times := eval[[2]float64](desk, `new Promise(resolve => setTimeout(() => {
			const slider = document.querySelector("#sentences-slider"), start = performance.now();
			slider.form.addEventListener("htmx:afterOnLoad", () => requestAnimationFrame(() => setTimeout(() =>
				resolve([performance.now() - start, performance.getEntriesByType("resource").at(-1).duration]))), {once: true});
			slider.focus();
			performance.clearResourceTimings();
			slider.value = %d;
			slider.dispatchEvent(new Event("input", {bubbles: true}));
		}, 100))`, 6+min(i%16, 16-i%16))
		waits, replies = append(waits, times[0]), append(replies, times[1])
	}
	for name, seconds := range desk.processorTimes() {
		b.ReportMetric(1000*(seconds-before[name])/float64(b.N), name+"-cpu-ms")
	}
	slices.Sort(waits)
	slices.Sort(replies)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(waits[len(waits)/2], "median-ms")
	b.ReportMetric(waits[len(waits)*9/10], "p90-ms")
	b.ReportMetric(replies[len(replies)/2], "request-ms")
}

// processorTimes gives the seconds that the page's thread has worked, in all and
// by kind. Unlike the waits, they hardly depend on what else the machine does.
func (b *tab) processorTimes() map[string]float64 {
	kinds := map[string]string{"TaskDuration": "page", "ScriptDuration": "script", "RecalcStyleDuration": "style", "LayoutDuration": "layout"}
	reply, err := chromedp.Call(b.ctx, performance.GetMetrics, cdp.Empty{})
	b.must(err)
	times := map[string]float64{}
	for _, metric := range reply.Metrics {
		if kind := kinds[metric.Name]; kind != "" {
			times[kind] = metric.Value
		}
	}
	return times
}
