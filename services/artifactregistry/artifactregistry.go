// Package artifactregistry declares repositories and their settings. It stores no packages or images.
package artifactregistry

import (
	"slices"
	"strings"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/standard"
	"github.com/gcpsim/gcpsim/internal/engine/store"
	"github.com/gcpsim/gcpsim/internal/gcp/geography"
)

// Service returns the API's Go code.
func Service() *resource.Service { return service }

var service = &resource.Service{
	Functions: map[string]any{
		"checkLocation":  resource.Check(checkLocation),
		"checkOnlyRule":  resource.Check(checkOnlyRule),
		"checkUpstreams": resource.Check(checkUpstreams),
		"fitAnswer":      resource.Hook(fitAnswer),
		"keepMaven":      resource.Hook(keepMavenConfig),
		"showScanning":   resource.Hook(showScanning),
	},
	Methods: map[string]resource.Handler{"projects.locations.list": listLocations},
}

var multiRegions = []string{"asia", "europe", "us"}

func listLocations(c *resource.Call) (document.Object, error) {
	var locations []document.Object
	for _, id := range slices.Sorted(slices.Values(slices.Concat(multiRegions, geography.Regions()))) {
		locations = append(locations, document.Object{"name": "projects/" + c.Project.ID + "/locations/" + id, "locationId": id})
	}
	return standard.ListItems(c, "locations", locations, true)
}

func checkLocation(v *resource.View) error {
	location := strings.ToLower(v.Key.Within("locations"))
	if !geography.IsRegion(location) && !slices.Contains(multiRegions, location) {
		return apierror.BadRequest("The location %.100q is not a region, nor one of asia, europe and us.", location)
	}
	return nil
}

// checkUpstreams passes over an upstream that gcpsim does not have in another project, where it may well exist.
func checkUpstreams(v *resource.View) error {
	if !v.Changed("virtualRepositoryConfig") {
		return nil
	}
	for _, path := range v.Doc.Expand("virtualRepositoryConfig.upstreamPolicies[].repository") {
		name := v.Doc.Text(path)
		upstream := v.Referenced(path, "repositories")
		switch {
		case upstream == nil && strings.HasPrefix(name, "projects/"+v.Project.ID+"/"):
			missing := store.KeyOf(v.Key.Service, name)
			return apierror.BadRequest("The upstream repository %.300q does not exist.", name).ForLackOf(missing)
		case upstream == nil:
		case upstream.Key.Within("locations") != v.Key.Within("locations") || upstream.Doc["format"] != v.Doc["format"]:
			return apierror.BadRequest("The upstream repository %q must have the virtual repository's location and format.", name)
		}
	}
	return nil
}

func checkOnlyRule(v *resource.View) error {
	for other := range v.Records(v.Key.Named("")) {
		if other.Key != v.Key && other.Doc.Text("packageId") == v.Doc.Text("packageId") {
			return apierror.AlreadyExists("The rule %s already applies to the same packages.", other.Key.Path())
		}
	}
	return nil
}

func keepMavenConfig(d *resource.Draft) error {
	d.Doc.Mask(d.Old, []string{"mavenConfig"})
	return nil
}

// fitAnswer gives a repository the fields that depend on the method. Only a get has the endpoint, as in cloud-custodian's
// recording artifact-repository-label, and a create has no times, as in the recording artifactregistryrepository-vcr.
func fitAnswer(d *resource.Draft) error {
	switch d.Method.Verb() {
	case "get":
		host := d.Key.Within("locations") + "-" + strings.ToLower(d.Doc.Text("format")) + ".pkg.dev"
		project := strings.Replace(d.Key.Within("projects"), ":", "/", 1) // an id may start with a domain
		d.Doc["registryUri"] = host + "/" + project + "/" + d.Key.Name
	case "create":
		delete(d.Doc, "createTime")
		delete(d.Doc, "updateTime")
	}
	return nil
}

// scannedFormats are the formats that can be scanned, from memory.
var scannedFormats = []string{"DOCKER", "MAVEN", "NPM", "PYTHON"}

// showScanning works out whether a repository is scanned, which also depends on an API being enabled in its project.
func showScanning(d *resource.Draft) error {
	const scanningAPI = "containerscanning.googleapis.com"
	api := d.Find(store.KeyOf("serviceusage", "projects/"+d.Key.Within("projects")+"/services/"+scanningAPI))
	format, choice := d.Doc.Text("format"), d.Doc.Text("vulnerabilityScanningConfig.enablementConfig")
	shown := document.Object{"enablementState": "SCANNING_DISABLED", "lastEnableTime": d.Old["createTime"]}
	switch {
	case !slices.Contains(scannedFormats, format) || d.Doc.Text("mode") == "VIRTUAL_REPOSITORY":
		shown["enablementState"] = "SCANNING_UNSUPPORTED"
	case choice == "DISABLED" || choice != "INHERITED" && format != "DOCKER":
		delete(shown, "lastEnableTime")
	case api.Doc.Text("state") != "ENABLED":
		shown["enablementStateReason"] = "API " + scanningAPI + " is not enabled."
	default:
		shown["enablementState"] = "SCANNING_ACTIVE"
	}
	d.Doc.Merge(document.Object{"vulnerabilityScanningConfig": shown})
	return nil
}
