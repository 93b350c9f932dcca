package plain

import (
	"reflect"
	"testing"
)

func TestLevelsAndPagesFollowTheText(t *testing.T) {
	doc := Document{Text: "Notes\n\nFares\n\nNotes", Marks: Marks{Headings: []string{"Notes", "Fares", "Notes"}, Levels: []int{2, 3, 4}}, Pages: []int{0, 7, 14}}
	doc.OpenWith("Pier")
	doc.Text = doc.Text[:len("Pier\n\nNotes\n\nFares")]
	doc.DropLostLines()
	want := Document{Text: doc.Text, Marks: Marks{Headings: []string{"Pier", "Notes", "Fares"}, Levels: []int{1, 2, 3}}, Pages: []int{0, 13, 18}}
	if !reflect.DeepEqual(doc, want) {
		t.Errorf("got %+v, want %+v", doc, want)
	}
}
