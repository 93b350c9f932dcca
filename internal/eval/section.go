package eval

import (
	"fmt"
	"os"
	"strings"
)

// ReplaceSection rewrites the lines of a Markdown file between "<!-- name -->"
// and the next "<!-- end -->".
func ReplaceSection(path, name, content string) error {
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	start, end := "<!-- "+name+" -->\n", "<!-- end -->"
	before, rest, _ := strings.Cut(string(page), start)
	_, after, found := strings.Cut(rest, end)
	if !found {
		return fmt.Errorf("%s has no section %q", path, name)
	}
	return os.WriteFile(path, []byte(before+start+"\n"+content+"\n"+end+after), 0o644)
}
