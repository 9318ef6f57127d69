package container

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/evidence"
	"github.com/gcpsim/gcpsim/internal/engine/mutation"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

const (
	recurringMaintenance  = "maintenancePolicy.window.recurringWindow"
	maintenanceExclusions = "maintenancePolicy.window.maintenanceExclusions"

	maintenanceConcepts = "https://cloud.google.com/kubernetes-engine/docs/concepts/maintenance-windows-and-exclusions"
	maintenanceGuide    = "https://cloud.google.com/kubernetes-engine/docs/how-to/maintenance-windows-and-exclusions"

	maxExclusions     = 20
	maxFullExclusions = 3
)

var maintenanceRefusals = []*resource.Refusal{{
	ID:       "container.cluster.maintenance-ends-before-start",
	Summary:  "A maintenance window or an exclusion must end after it starts.",
	Evidence: evidence.Documented("the description of TimeWindow.endTime", gcloudClusters),
	When:     newOrChanged("maintenancePolicy.window"),
	Check: func(v *resource.View) error {
		for _, window := range append(exclusionsOf(v.Doc), v.Doc.Object(recurringMaintenance+".window")) {
			start, end, ok := maintenanceTimes(window)
			if ok && end.Before(start) {
				return apierror.BadRequest("Error validating maintenance policy: the end time must be after the start time.")
			}
		}
		return nil
	},
}, {
	ID:       "container.cluster.maintenance-too-rare-in-32-days",
	Summary:  "A recurring maintenance window must give 48 hours in any 32 days, in stretches of at least four.",
	Evidence: evidence.Documented(maintenanceGuide, quotedError),
	// No source dates the change to 92 days, which Google's page had by 2026-10-22. This day errs early.
	Until: "2026-06-01",
	When:  newOrChanged(recurringMaintenance),
	Check: requireMaintenanceHours(32),
}, {
	ID:       "container.cluster.maintenance-too-rare",
	Summary:  "A recurring maintenance window must give 48 hours in any 92 days, in stretches of at least four.",
	Evidence: evidence.Documented(maintenanceConcepts),
	Since:    "2026-06-01",
	When:     newOrChanged(recurringMaintenance),
	Check:    requireMaintenanceHours(92),
}, {
	ID:       "container.cluster.exclusion-scope-needs-channel",
	Summary:  "A cluster in no release channel can have only maintenance exclusions of the scope NO_UPGRADES.",
	Evidence: evidence.Documented(maintenanceConcepts),
	When: mutation.And(isInNoChannel, newOrChanged(maintenanceExclusions), func(s mutation.Subject) bool {
		return slices.ContainsFunc(exclusionsOf(s.Doc), allowsSomeUpgrades)
	}),
	Check: badRequest("Maintenance exclusions with a scope other than NO_UPGRADES require a release channel."),
}, {
	ID:       "container.cluster.too-many-exclusions",
	Summary:  "A cluster can have 20 maintenance exclusions, and three of the scope NO_UPGRADES that have not ended.",
	Evidence: evidence.Documented(maintenanceConcepts),
	When:     newOrChanged(maintenanceExclusions),
	Check: func(v *resource.View) error {
		exclusions, full := exclusionsOf(v.Doc), 0
		for _, exclusion := range exclusions {
			_, end, _ := maintenanceTimes(exclusion)
			if !allowsSomeUpgrades(exclusion) && end.After(v.Now()) {
				full++
			}
		}
		if len(exclusions) > maxExclusions || full > maxFullExclusions {
			const message = "A cluster can have at most %d maintenance exclusions, and %d with the scope NO_UPGRADES."
			return apierror.BadRequest(message, maxExclusions, maxFullExclusions)
		}
		return nil
	},
}}

func exclusionsOf(cluster document.Object) (exclusions []document.Object) {
	for _, exclusion := range cluster.Object(maintenanceExclusions) {
		exclusions = append(exclusions, asObject(exclusion))
	}
	return exclusions
}

func allowsSomeUpgrades(exclusion document.Object) bool {
	return cmp.Or(exclusion.Text("maintenanceExclusionOptions.scope"), "NO_UPGRADES") != "NO_UPGRADES"
}

// maintenanceTimes reads a TimeWindow, and reports whether it has both of its times.
func maintenanceTimes(window document.Object) (start, end time.Time, ok bool) {
	start, startErr := time.Parse(time.RFC3339, window.Text("startTime"))
	end, endErr := time.Parse(time.RFC3339, window.Text("endTime"))
	return start, end, startErr == nil && endErr == nil
}

// requireMaintenanceHours checks that a recurring window gives 48 hours in any period of some days.
// It leaves exclusions out of the sum, and accepts a recurrence that is neither daily nor weekly.
func requireMaintenanceHours(days int) resource.Check {
	const shortestStretch, needed = 4 * time.Hour, 48 * time.Hour
	return func(v *resource.View) error {
		start, end, hasTimes := maintenanceTimes(v.Doc.Object(recurringMaintenance + ".window"))
		weekdays := maintenanceWeekdays(v.Doc.Text(recurringMaintenance+".recurrence"), start)
		if !hasTimes || weekdays == nil || end.Before(start) {
			return nil
		}
		length := min(end.Sub(start), needed)
		if length < shortestStretch || length*time.Duration(fewestWindows(weekdays, days)) < needed {
			return apierror.BadRequest("Error validating maintenance policy: maintenance policy would go longer than %dd "+
				"without 48h maintenance availability of >= 4h contiguous duration.", days)
		}
		return nil
	}
}

// weekdayCodes are those of RFC 5545, in the order of time.Weekday.
var weekdayCodes = []string{"SU", "MO", "TU", "WE", "TH", "FR", "SA"}

// maintenanceWeekdays returns the days on which a plain daily or weekly rule recurs, or nil for any other rule.
func maintenanceWeekdays(recurrence string, start time.Time) []string {
	switch recurrence {
	case "FREQ=DAILY":
		return weekdayCodes
	case "FREQ=WEEKLY":
		return []string{weekdayCodes[start.Weekday()]}
	}
	days, isWeekly := strings.CutPrefix(recurrence, "FREQ=WEEKLY;BYDAY=")
	weekdays := strings.Split(days, ",")
	if !isWeekly || slices.ContainsFunc(weekdays, func(day string) bool { return !slices.Contains(weekdayCodes, day) }) {
		return nil
	}
	return weekdays
}

// fewestWindows returns how many of the weekdays a period of some days has, if it starts on the worst day.
func fewestWindows(weekdays []string, days int) int {
	fewest := days
	for first := range weekdayCodes {
		count := 0
		for day := first; day < first+days; day++ {
			if slices.Contains(weekdays, weekdayCodes[day%len(weekdayCodes)]) {
				count++
			}
		}
		fewest = min(fewest, count)
	}
	return fewest
}
