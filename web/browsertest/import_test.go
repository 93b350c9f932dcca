package browsertest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/verbatim-summarizer/verbatim/static"
)

func TestTwoFilesAndALinkWithOneBroken(t *testing.T) {
	b := openDesk(t)
	examples := static.Examples()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html><title>Sorrey cut off</title><article><p>"+
			strings.ReplaceAll(examples[1].Text, "\n\n", "</p><p>")+"</p></article>")
	}))
	defer site.Close()

	b.do(chromedp.SetUploadFiles(chromedp.CSS("#files"), []string{
		writeFile(t, "broken.docx", "PK\x03\x04\x00\x00 cut short"),
		writeFile(t, "wire.txt", examples[0].Text),
	}))
	b.says(".failure", "broken.docx could not be read")
	wantEqual(t, "imported text", b.texts(box(2, "text")), []string{examples[0].Text})
	b.paste("#links", site.URL+"/sorrey")
	b.click("#summarize")

	b.shows(5, ".choice")
	b.shows(2, ".source")
	if warnings := b.texts("#result .notice"); len(warnings) != 1 || !strings.Contains(warnings[0], "broken.docx could not be read: ") {
		t.Errorf("warnings = %q, want one that names broken.docx and a cause", warnings)
	}
	b.until(`document.querySelector('.evidence a[href^=%q]')`, site.URL+"/sorrey#:~:text=")
	b.until(`document.querySelector(%q).value.includes("Pavel Okonjo")`, box(2, "text"))
}

// dropFiles drops files, given by name, on the page.
func (b *tab) dropFiles(files map[string]string) {
	b.t.Helper()
	encoded, err := json.Marshal(files)
	b.must(err)
	eval[bool](b, `(files => {
		const dataTransfer = new DataTransfer();
		for (const name in files) dataTransfer.items.add(new File([files[name]], name));
		return document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	})(%s)`, encoded)
}
