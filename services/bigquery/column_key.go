package bigquery

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// The checks of the columns that partition, cluster or identify a table's rows.
// They are not expressions, since a table may have 10,000 columns.
var (
	checkTimePartition  = checkKey("time partitioning", "timePartitioning.field", hasType("TIMESTAMP", "DATE", "DATETIME"))
	checkRangePartition = checkKey("range partitioning", "rangePartitioning.field", hasType("INTEGER"))
	checkClustering     = checkKey("clustering", "clustering.fields[]", canCluster)
	checkPrimaryKey     = checkKey("the primary key", "tableConstraints.primaryKey.columns[]", func(document.Object) bool { return true })
)

func hasType(types ...string) func(column document.Object) bool {
	return func(column document.Object) bool {
		return modeOf(column) != "REPEATED" && slices.Contains(types, typeOf(column))
	}
}

func canCluster(column document.Object) bool {
	return modeOf(column) != "REPEATED" && !slices.Contains([]string{"RECORD", "FLOAT", "JSON"}, typeOf(column))
}

// checkKey returns a check that each name at a pattern is that of a top-level column which fits the purpose.
// It passes over a view, and a table with no schema, since Google may know columns of theirs that were not sent.
func checkKey(purpose, pattern string, fits func(column document.Object) bool) resource.Check {
	return func(v *resource.View) error {
		columns := byName(v.Doc.Objects("schema.fields"))
		if len(columns) == 0 || v.Doc.Has("view") || v.Doc.Has("materializedView") {
			return nil
		}
		for _, value := range v.Doc.All(pattern) {
			name, _ := value.(string)
			column := columns[strings.ToLower(name)]
			switch {
			case column == nil:
				return apierror.Invalid("The field specified for %s cannot be found in the schema. Invalid field: %.300s.", purpose, name)
			case !fits(column):
				return apierror.Invalid("The field specified for %s cannot be %.50s and of type %.50s. Invalid field: %.300s.",
					purpose, modeOf(column), typeOf(column), name)
			}
		}
		return nil
	}
}
