package storage

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"net/url"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// Google's limits on a batch: https://cloud.google.com/storage/docs/batch.
const (
	maxBatchCalls = 100
	maxBatchBytes = 10 << 20
)

// A batchedCall is one part of a batch.
type batchedCall struct {
	id      string // its Content-ID
	request *http.Request
	to      resource.Address
}

// serveBatch runs each call on its own, in order. None runs unless the whole batch can be read.
func serveBatch(x *resource.Exchange) error {
	calls, err := readBatch(x)
	if err != nil {
		return err
	}
	w := x.Reply(http.StatusOK)
	parts := multipart.NewWriter(w)
	x.Header.Set("Content-Type", "multipart/mixed; boundary="+parts.Boundary())
	x.Header.Set("X-Content-Type-Options", "nosniff")
	for _, call := range calls {
		answer := batchedAnswer{header: http.Header{}, status: http.StatusOK}
		x.ServeInner(&answer, call.request, call.to)
		header := textproto.MIMEHeader{"Content-Type": {"application/http"}}
		if call.id != "" {
			header["Content-ID"] = []string{"<response-" + strings.Trim(call.id, "<>") + ">"}
		}
		part, err := parts.CreatePart(header)
		if err != nil {
			return err
		}
		if err := answer.send(part); err != nil {
			return err
		}
	}
	return parts.Close()
}

func readBatch(x *resource.Exchange) ([]batchedCall, error) {
	r := x.Request
	if r.Method != http.MethodPost || x.To.Path != "" {
		return nil, apierror.Invalid("A batch is sent with POST to /batch/storage/v1.")
	}
	data, err := io.ReadAll(io.LimitReader(clientReader{r.Body}, maxBatchBytes+1))
	if err != nil {
		return nil, err
	} else if len(data) > maxBatchBytes {
		return nil, apierror.BadRequest("Request payload size exceeds the limit: %d bytes.", maxBatchBytes)
	}
	parts, err := partsOf(r, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	var calls []batchedCall
	for {
		part, err := parts.NextPart()
		if err == io.EOF && calls != nil { //nolint:errorlint // a wrapped EOF is a body that was cut short
			return calls, nil
		}
		var call batchedCall
		if err == nil {
			call, err = readBatchedCall(r, part)
		}
		if err != nil {
			return nil, apierror.Invalid("Part %d of the batch cannot be read: %.200s.", len(calls)+1, err.Error())
		}
		calls = append(calls, call)
		if len(calls) > maxBatchCalls && x.Enforces(batchTooLong) {
			return nil, batchTooLong.Raise(apierror.Invalid("A batch cannot hold more than %d calls.", maxBatchCalls))
		}
	}
}

// readBatchedCall is laxer than http.ReadRequest, since a part needs no HTTP version,
// Content-Length or blank line. It takes the headers and parameters that it lacks from the batch.
func readBatchedCall(batch *http.Request, part *multipart.Part) (batchedCall, error) {
	data, err := io.ReadAll(part)
	if err != nil {
		return batchedCall{}, err
	}
	text := textproto.NewReader(bufio.NewReader(bytes.NewReader(data)))
	line, _ := text.ReadLine() // which is empty if there is none
	words := strings.Fields(line)
	if len(words) < 2 {
		return batchedCall{}, errors.New("it must start with a method and a URL")
	}
	header, err := text.ReadMIMEHeader()
	if err != nil && !errors.Is(err, io.EOF) {
		return batchedCall{}, err
	}
	r := batch.Clone(batch.Context())
	r.Method, r.Body, r.ContentLength = words[0], io.NopCloser(text.R), -1
	r.URL, err = url.Parse(words[1])
	if err != nil {
		return batchedCall{}, err
	}
	maps.Copy(r.Header, header)
	for name, values := range batch.URL.Query() {
		if !r.URL.Query().Has(name) {
			r.URL.RawQuery += "&" + url.Values{name: values}.Encode()
		}
	}
	path, ok := strings.CutPrefix(r.URL.EscapedPath(), "/storage/v1/")
	if !ok || asksForMedia(r) {
		return batchedCall{}, errors.New("a call must be under /storage/v1/, and cannot upload or download")
	}
	return batchedCall{part.Header.Get("Content-Id"), r, resource.Address{API: api, Version: "v1", Path: path}}, nil
}

// A batchedAnswer holds an answer until its length is known.
type batchedAnswer struct {
	bytes.Buffer
	header http.Header
	status int
}

func (a *batchedAnswer) Header() http.Header    { return a.header }
func (a *batchedAnswer) WriteHeader(status int) { a.status = status }

func (a *batchedAnswer) send(w io.Writer) error {
	if a.status == http.StatusNotModified {
		a.Reset()
	}
	response := http.Response{
		ProtoMajor: 1, ProtoMinor: 1, StatusCode: a.status, Header: a.header,
		ContentLength: int64(a.Len()), Body: io.NopCloser(a),
	}
	return response.Write(w)
}
