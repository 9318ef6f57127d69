package run

import (
	"crypto/sha256"
	"encoding/base32"
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
)

// checkShares refuses a service's traffic, or a worker pool's instances, unless the whole is shared out.
func checkShares(v *resource.View) error {
	targets := slices.Concat(v.Doc.Objects("traffic"), v.Doc.Objects("instanceSplits"))
	sum := 0
	for _, target := range targets {
		sum += target.Int("percent")
	}
	if len(targets) > 0 && sum != 100 {
		return apierror.BadRequest("The percentages add up to %d, and should add up to 100.", sum)
	}
	return nil
}

// statusesOf returns a copy of the list that shares out traffic or instances, once its revisions are known to exist.
func statusesOf(d *resource.Draft, field string) ([]document.Object, error) {
	var statuses []document.Object
	for _, target := range d.Doc.Objects(field) {
		name := target.Text("revision")
		exists := name == "" || name == latestRevision(d.Doc) || d.Find(revisionKey(d.Key, name)) != nil
		if !exists && d.Enforces(revisionMissing) {
			var err error = apierror.FailedPrecondition("Revision '%.200s' does not exist or is deleted.", name)
			if d.StartsOperation() {
				err = resource.Late(err)
			}
			return nil, revisionMissing.Raise(err)
		}
		statuses = append(statuses, target.Clone())
	}
	return statuses, nil
}

func setSplitStatuses(d *resource.Draft) error {
	statuses, err := statusesOf(d, "instanceSplits")
	d.Doc.Set("instanceSplitStatuses", statuses)
	return err
}

// maxLabelLength is that of one part of a host name.
const maxLabelLength = 63

// setTrafficStatuses gives a service its URLs, and says where its traffic goes.
func setTrafficStatuses(d *resource.Draft) error {
	statuses, err := statusesOf(d, "traffic")
	if err != nil {
		return err
	}
	project, region := resource.NewProject(d.Key.Within("projects")), d.Key.Within("locations")
	d.Doc.Merge(document.Object{"uri": nil, "urls": nil})
	if !d.Doc.Bool("defaultUriDisabled") && region != "global" {
		label := d.Key.Name + "-" + project.Number
		if len(label) <= maxLabelLength {
			d.Doc.Append("urls", "https://"+label+"."+region+".run.app")
		}
		host := d.Key.Name + "-" + projectCode(project) + "-" + regionCode(region) + ".a.run.app"
		d.Doc.Append("urls", "https://"+host)
		d.Doc.Set("uri", "https://"+host)
		for _, status := range statuses {
			if status.Text("tag") != "" {
				status.Set("uri", "https://"+status.Text("tag")+"---"+host)
			}
		}
	}
	d.Doc.Set("trafficStatuses", statuses)
	d.Doc.Set("conditions", []any{succeeded(d, "RoutesReady"), succeeded(d, "ConfigurationsReady")})
	return nil
}

// projectCode stands in for the ten characters that Google puts in each of a project's URLs.
func projectCode(project resource.Project) string {
	sum := sha256.Sum256([]byte(project.Number))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:10])
}

// regionCode returns a region's initials, as "uc" for us-central1. Google has other letters for many regions.
func regionCode(region string) (code string) {
	for word := range strings.FieldsFuncSeq(region, func(r rune) bool { return r < 'a' || r > 'z' }) {
		code += word[:1]
	}
	return code
}
