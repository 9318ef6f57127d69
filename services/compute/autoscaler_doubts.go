package compute

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

var autoscalerDoubts = []resource.Doubt{{
	Field: scalingMetrics + ".filter",
	Why:   "The API's description allows only = in a filter, and no other metric, and does not say whether Google refuses the rest.",
	When: whereDoc(func(autoscaler document.Object) bool {
		return slices.ContainsFunc(autoscaler.Objects("autoscalingPolicy.customMetricUtilizations"), hasIrregularFilter)
	}),
}}

// hasIrregularFilter reports whether a metric's filter has another operator than =, calls a function, or selects another metric.
func hasIrregularFilter(metric document.Object) bool {
	filter := metric.Text("filter")
	unquoted := quotedInFilter.ReplaceAllString(filter, "")
	selectsOtherMetric := strings.Contains(unquoted, "metric.type") && !strings.Contains(filter, metric.Text("metric"))
	return selectsOtherMetric || strings.ContainsAny(unquoted, "!<>:(")
}
