package web

import (
	"bytes"
	"io"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/verbatim-summarizer/verbatim/internal/export"
)

func exportOptions(values url.Values) export.Options {
	return export.Options{Format: export.Format(values.Get("format")), Paragraph: values.Get("layout") == "paragraph"}
}

// postExport answers the desk's form with its result as a file.
func (s *server) postExport(c echo.Context) error {
	ctx := c.Request().Context()
	d, err := s.readDraft(c)
	if err != nil {
		return err
	}
	if d.View == storiesView {
		_, reply, err := s.storiesOf(ctx, d)
		if err != nil {
			return err
		}
		return download(c, d.export, reply, export.WriteStories)
	}
	request, _, err := s.markedRequest(ctx, d)
	if err != nil {
		return err
	}
	reply, err := s.service.Summarize(ctx, request)
	if err != nil {
		return err
	}
	return download(c, d.export, reply, export.Write)
}

func download[Reply any](c echo.Context, options export.Options, reply Reply, write func(io.Writer, Reply, export.Options) error) error {
	if options.Format.ContentType() == "" {
		return badField("format", "text, markdown, html or csv", string(options.Format))
	}
	var file bytes.Buffer
	if err := write(&file, reply, options); err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="summary`+options.Format.Extension()+`"`)
	return c.Blob(http.StatusOK, options.Format.ContentType(), file.Bytes())
}
