package desk

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/verbatim-summarizer/verbatim/components"
	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/bytesize"
	"github.com/verbatim-summarizer/verbatim/internal/fetch"
)

// readsAtOnce is high so that links which hang do not hold up the rest. The
// service bounds the bytes and the work that they take.
const readsAtOnce = 64

// Import reads each waiting file and link into a box of its own. One that cannot
// be read keeps its box, with the cause.
func (d *Draft) Import(ctx context.Context, service *api.Service) error {
	if d.scripted {
		return nil
	}
	var boxes, added []components.Box
	for _, box := range d.Boxes {
		boxes = append(boxes, unpack(box)...)
	}
	for line := range strings.Lines(d.Links) {
		if line = strings.TrimSpace(line); line != "" {
			added = append(added, unpack(components.Box{Key: newKey(), URL: line})...)
		}
	}
	for range d.files {
		added = append(added, components.Box{Key: newKey()})
	}
	if len(added) > 0 {
		boxes = append(slices.DeleteFunc(boxes, isBlank), added...)
	}
	if err := d.checkCount(len(boxes)); err != nil {
		return err
	}
	d.boxesChanged = d.boxesChanged || !slices.Equal(boxes, d.Boxes)
	d.Boxes, d.Links = boxes, ""
	d.read(ctx, service, func(components.Box) { d.boxesChanged = true })
	return nil
}

// Arrival tells the script what becomes of the box with a key: the first of Boxes
// goes in it, and the others after it. Each holds a box's fields by name. There
// are none for a box whose text is no list of links.
type Arrival struct {
	Key   string              `json:"key"`
	Boxes []map[string]string `json:"boxes"`
}

func arrival(key string, boxes ...components.Box) Arrival {
	a := Arrival{Key: key, Boxes: []map[string]string{}}
	for _, box := range boxes {
		a.Boxes = append(a.Boxes, map[string]string{
			"key": box.Key, "text": box.Text, "title": box.Title, "source": box.Source, "url": box.URL,
			"published": box.Published, "imported": box.Imported, "failure": box.Failure,
		})
	}
	return a
}

// Stream is Import for the script, which sends only the boxes to be read, those
// for files last. It reports what each holds, and then each text as it is read.
// It fails, if at all, before the first report.
func (d *Draft) Stream(ctx context.Context, service *api.Service, report func(Arrival)) error {
	if len(d.files) > len(d.Boxes) {
		return badField("text", "given once for each file", "")
	}
	var boxes []components.Box
	var unpacked []Arrival
	for _, box := range d.Boxes[:len(d.Boxes)-len(d.files)] {
		held := unpack(box)
		if slices.Contains(d.actions, "example") {
			held = examples()
			held[0].Key = box.Key
		}
		if hasArticle(box) {
			held = nil
		}
		boxes, unpacked = append(boxes, held...), append(unpacked, arrival(box.Key, held...))
	}
	d.Boxes = append(boxes, d.Boxes[len(unpacked):]...)
	if err := d.checkCount(len(d.Boxes)); err != nil {
		return err
	}
	for _, a := range unpacked {
		report(a)
	}
	d.read(ctx, service, func(box components.Box) { report(arrival(box.Key, box)) })
	return nil
}

func (d *Draft) checkCount(boxes int) error {
	if boxes > d.Limits.Articles {
		return api.NewProblem(http.StatusRequestEntityTooLarge, "too_large", "text",
			fmt.Sprintf("there are %d articles, and the form takes %d at most", boxes, d.Limits.Articles))
	}
	return nil
}

// unpack returns a box as it is if it holds an article. If it holds links, in
// place of its text or as its link, it returns a box for each.
func unpack(box components.Box) []components.Box {
	links := onlyLinks(box.Text)
	if isUnread(box) {
		links, _ = linksIn(box.URL) // Without one, what was typed fails by name.
		if len(links) > 0 {
			links[0].label = importedOf(box).Filled["title"]
		}
	}
	if hasText(box) {
		box.Failure = ""
	}
	if len(links) == 0 {
		return []components.Box{box}
	}
	var boxes []components.Box
	for _, link := range links {
		// The words beside a link stand as its title until the page is read.
		boxes = append(boxes, withArticle(box, api.Article{URL: link.address, Title: link.label}))
		box = components.Box{Key: newKey()}
	}
	return boxes
}

// read fills the unread boxes from their links and the last ones from the files.
// It calls done with each, one at a time.
func (d *Draft) read(ctx context.Context, service *api.Service, done func(components.Box)) {
	if deadline := api.ImportDeadline(ctx); !deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	room := d.Limits.Text
	for _, box := range d.Boxes {
		room -= int64(len(box.Text))
	}
	var (
		readers sync.WaitGroup
		turn    sync.Mutex
		running = make(chan struct{}, readsAtOnce)
	)
	firstFile := len(d.Boxes) - len(d.files)
	for i, box := range d.Boxes {
		article, name := api.Article{URL: box.URL}, fetch.WithoutLogin(box.URL)
		if i >= firstFile {
			article.File, name = &d.files[i-firstFile], d.files[i-firstFile].Name
		} else if !isUnread(box) {
			continue
		}
		running <- struct{}{}
		readers.Go(func() {
			read, err := service.Import(ctx, article)
			<-running
			turn.Lock()
			defer turn.Unlock()
			filled := withArticle(box, read)
			switch size := int64(len(filled.Text)); {
			case err != nil:
				d.Boxes[i].Failure = failure(name, api.AsProblem(err).Detail)
			case size > room:
				d.Boxes[i].Failure = failure(name, "it would take the articles past the limit of "+bytesize.String(d.Limits.Text))
			default:
				room -= size
				d.Boxes[i] = filled
			}
			done(d.Boxes[i])
		})
	}
	readers.Wait()
}

func failure(name, cause string) string {
	if strings.Contains(cause, name) {
		return cause + "."
	}
	return name + " could not be read: " + cause + "."
}
