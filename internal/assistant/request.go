package assistant

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/verbatim-summarizer/verbatim/internal/api"
	"github.com/verbatim-summarizer/verbatim/internal/bytesize"
)

// articleLists are the fields of a request that hold articles.
var articleLists = [...]string{"articles", "known"}

// request reads a call's arguments: the API's request, whose articles may have a path.
func (t *Tools) request(arguments json.RawMessage) (api.Request, error) {
	limits := t.Service.Limits()
	arguments, paths, err := takePaths(arguments)
	if err != nil {
		return api.Request{}, err
	}
	req, err := limits.Decode(bytes.NewReader(arguments))
	if err != nil {
		return req, err
	}
	req.Detail = true // citations name a source by its headline
	left := limits.BodyBytes()
	for n, articles := range [...][]api.Article{req.Articles, req.Known} {
		for i := range articles {
			path, a := paths[n][i], &articles[i]
			if path == "" {
				continue
			}
			if a.Text != "" || a.HTML != "" {
				return req, fmt.Errorf("%s[%d] has both a path and a text; give one", articleLists[n], i)
			}
			data, err := t.readFile(path, limits.FileBytes+1) // the service refuses what is over
			if err != nil {
				return req, fmt.Errorf("%s[%d].path: cannot read %s: %w", articleLists[n], i, path, err)
			}
			if left -= int64(len(data)); left < 0 {
				return req, errors.New("the files together are larger than the limit of " + bytesize.String(limits.BodyBytes()))
			}
			a.File = &api.File{Name: path, Data: data}
		}
	}
	return req, nil
}

// takePaths takes the paths out of the articles, by list and index. It leaves
// whatever else is malformed for the API to explain.
func takePaths(arguments json.RawMessage) (rest json.RawMessage, paths [len(articleLists)]map[int]string, err error) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(arguments, &fields) != nil {
		return arguments, paths, nil
	}
	for n, list := range articleLists {
		var articles []map[string]json.RawMessage
		if json.Unmarshal(fields[list], &articles) != nil {
			continue
		}
		paths[n] = map[int]string{}
		for i, article := range articles {
			value, given := article["path"]
			if !given {
				continue
			}
			var path string
			if json.Unmarshal(value, &path) != nil {
				return nil, paths, fmt.Errorf("%s[%d].path must be a string that names one file", list, i)
			}
			paths[n][i] = path
			delete(article, "path")
		}
		if len(paths[n]) > 0 {
			// What was just decoded can be encoded.
			fields[list], _ = json.Marshal(articles)
			arguments, _ = json.Marshal(fields)
		}
	}
	return arguments, paths, nil
}

// readFile reads at most limit bytes of a file inside a root.
func (t *Tools) readFile(path string, limit int64) ([]byte, error) {
	if len(t.Roots) == 0 {
		return nil, errors.New("no folder is open to read from; start verbatim mcp with --root")
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(t.Roots[0], path)
	}
	for _, root := range t.Roots {
		if inside, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(inside) {
			data, err := readInside(root, inside, limit)
			if failed, ok := errors.AsType[*fs.PathError](err); ok {
				err = failed.Err
			}
			return data, err
		}
	}
	return nil, errors.New("it is outside the folders given by --root")
}

// readInside leaves it to os.Root to refuse a symbolic link that leads out of the folder.
func readInside(folder, name string, limit int64) ([]byte, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	// A pipe could wait for ever to be opened.
	if info, err := root.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a file; name each file of a folder")
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit))
}
