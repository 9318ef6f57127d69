package monitoring_test

import (
	"testing"

	"github.com/gcpsim/gcpsim/internal/dev/apitest"
)

const dashboards = "/monitoring/v1/projects/demo-project/dashboards"

func dashboard(fields string) string {
	return `{"name": "projects/demo-project/dashboards/shop", "displayName": "Shop", ` + fields + `}`
}

func tile(fields string) string {
	return dashboard(`"mosaicLayout": {"columns": 12, "tiles": [{"width": 6, "height": 2, ` + fields + `}]}`)
}

func TestADashboardsJSONIsRewritten(t *testing.T) {
	made := apitest.Start(t).Do("POST", dashboards, dashboard(`"labels": {}, "gridLayout": {"columns": 2, "widgets": [
		{"title": "", "xyChart": {"thresholds": [], "timeshiftDuration": "0s", "dataSets": [{"timeSeriesQuery": {"apiSource": "OTHER",
		"timeSeriesFilter": {"aggregation": {"crossSeriesReducer": "REDUCE_NONE"}}}}]}}]}`))
	apitest.Expect(t, made, `{"labels": null, "gridLayout": {"columns": "2", "widgets": [{"xyChart": {"timeshiftDuration": "0s",
		"dataSets": [{"targetAxis": "Y1", "timeSeriesQuery": {"apiSource": "OTHER", "timeSeriesFilter": {"aggregation": {}}}}]}}]}}`)
}

func TestAnUpdateReplacesADashboardIfItsEtagIsCurrent(t *testing.T) {
	c := apitest.Start(t)
	made := c.Do("POST", dashboards, `{"displayName": "Shop", "gridLayout": {}}`)
	address := "/monitoring/v1/" + made.Text("name")
	update := `{"displayName": "Store", "rowLayout": {}, "etag": "` + made.Text("etag") + `"}`
	c.Refused("PATCH", address, `{"displayName": "Store"}`, 400, "non empty etag")
	apitest.Expect(t, c.Do("PATCH", address, update), `{"displayName": "Store", "gridLayout": null}`)
	c.Refused("PATCH", address, update, 409, "etag")
}

func TestAnExportedDashboardKeepsItsProjectsRealNumber(t *testing.T) {
	const name = "projects/123456789012/dashboards/shop"
	const exported = `{"name": "` + name + `", "displayName": "Shop"}`
	c := apitest.Start(t)
	apitest.Expect(t, c.Do("POST", dashboards, exported), exported)
	apitest.Expect(t, c.Get("/monitoring/v1/"+name), exported)

	copied := c.Do("POST", "/monitoring/v1/projects/other/dashboards", exported)
	if copied.Text("name") == name {
		t.Error("a second project took the number too")
	}
}

func TestDashboardMutations(t *testing.T) {
	all := table{prefix: "monitoring.dashboard.", collection: dashboards}
	all.add("name-has-number", tile(`"xPos": 0`), `{"name": "projects/`+number+`/dashboards/shop"}`)
	all.add("default-target-axis", tile(`"widget": {"xyChart": {"dataSets": [{}, {"targetAxis": "Y2"}]}}`),
		`{"mosaicLayout.tiles[0].widget.xyChart.dataSets": [{"targetAxis": "Y1"}, {"targetAxis": "Y2"}]}`)
	all.add("filter-value-type-inferred", dashboard(`"dashboardFilters": [{"labelKey": "zone"}, {"stringArrayValue": {}}]`),
		`{"dashboardFilters[0].valueType": "STRING", "dashboardFilters[1].valueType": "STRING_ARRAY"}`)
	apitest.Start(t).ExpectMutations(t, all.cases)
}

func TestDashboardRefusals(t *testing.T) {
	all := table{prefix: "monitoring.dashboard.", collection: dashboards}
	all.add("display-name-required", `{}`, "display_name is required")
	all.add("column-count", dashboard(`"mosaicLayout": {"columns": 49}`), "49")
	all.add("tile-outside-grid", tile(`"xPos": 7`), "12 columns")
	all.add("logs-panel-too-small", tile(`"widget": {"logsPanel": {}}`), "LogsPanel")
	all.add("chart-threshold-styled", tile(`"widget": {"xyChart": {"thresholds": [{"color": "RED"}]}}`), "XyChart")
	apitest.Start(t).ExpectRefusals(t, all.cases)
}
