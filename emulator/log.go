package emulator

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/journal"
)

// logTo returns an observer of the journal that writes the records which [Logger] describes.
func logTo(logger *slog.Logger) func(journal.Entry) {
	return func(entry journal.Entry) {
		attrs := []slog.Attr{slog.Int("status", entry.Status)}
		if entry.Method != "" {
			attrs = append(attrs, slog.String("method", entry.Method))
		}
		if ids := mutationsIn(entry); ids != nil {
			attrs = append(attrs, slog.String("mutations", strings.Join(ids, ",")))
		}
		if entry.Error != "" {
			attrs = append(attrs, slog.String("error", entry.Error))
		}
		path, _, _ := strings.Cut(entry.URL, "?")
		logger.LogAttrs(context.Background(), level(entry), entry.HTTPMethod+" "+path, attrs...)
	}
}

// level leaves an ordinary refusal at Info: a 404 is how clients learn that something has gone.
func level(entry journal.Entry) slog.Level {
	switch {
	case entry.NotImplemented:
		return slog.LevelWarn
	case entry.Status >= http.StatusInternalServerError:
		return slog.LevelError
	}
	return slog.LevelInfo
}

// mutationsIn returns the ids of what changed the resources that a request wrote itself.
func mutationsIn(entry journal.Entry) (ids []string) {
	for _, resource := range entry.Resources {
		if resource.Indirect || resource.Action == journal.Read {
			continue
		}
		for _, change := range resource.Changes {
			ids = append(ids, change.Mutation)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
