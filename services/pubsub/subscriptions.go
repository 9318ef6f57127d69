package pubsub

import (
	"net/http"
	"regexp"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

func orphanSubscriptions(d *resource.Draft) error {
	orphan(d, "subscriptions", "topic", "_deleted-topic_")
	return nil
}

func detach(d *resource.Draft) error {
	d.Doc["detached"] = true
	return nil
}

func showPushVersion(d *resource.Draft) error {
	if d.Method != nil && d.Method.HTTP == http.MethodPatch {
		d.Doc.Set(`pushConfig.attributes["x-goog-version"]`, "v1")
	}
	return nil
}

func checkBucketExists(v *resource.View) error {
	bucket := store.Key{Service: "storage", Collection: "b", Name: v.Doc.Text("cloudStorageConfig.bucket")}
	if v.Find(bucket) == nil {
		return apierror.NotFound("The Cloud Storage bucket %.300q was not found.", bucket.Name).ForLackOf(bucket)
	}
	return nil
}

// tableName matches project.dataset.table, and the older project:dataset.table.
var tableName = regexp.MustCompile(`^([^/]+)[.:](\w+)\.([^.]+)$`)

// checkTableExists passes over a name in any other form.
func checkTableExists(v *resource.View) error {
	parts := tableName.FindStringSubmatch(v.Doc.Text("bigqueryConfig.table"))
	if parts == nil {
		return nil
	}
	project, _ := v.FindProject(parts[1])
	table := store.Key{Service: "bigquery", Collection: "projects/" + project.ID + "/datasets/" + parts[2] + "/tables", Name: parts[3]}
	if v.Find(table) == nil {
		return apierror.NotFound("The BigQuery table %.300q was not found.", parts[0]).ForLackOf(table)
	}
	return nil
}

func addTopicRetention(d *resource.Draft) error {
	topic := d.Find(store.KeyOf(api, d.Doc.Text("topic")))
	if topic != nil {
		d.Doc.Set("topicMessageRetentionDuration", topic.Doc.Get("messageRetentionDuration"))
	}
	return nil
}

// listTopicSubscriptions answers with one page, whatever its size.
func listTopicSubscriptions(c *resource.Call) (document.Object, error) {
	topic, err := c.Get(store.Key{Service: api, Collection: "projects/" + c.Project.ID + "/topics", Name: c.Param("topics")})
	if err != nil {
		return nil, err
	}
	answer := c.NewAnswer()
	for _, key := range dependents(c, "subscriptions", "topic", topic.Key) {
		answer.Append("subscriptions", key.Path())
	}
	return answer, nil
}
