// Package dataflow declares how Dataflow makes a job from a template. The template is not read, and nothing runs.
package dataflow

import (
	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/api/document"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/engine/store"
)

// Service returns the declaration of the API.
func Service() *resource.Service {
	return &resource.Service{Methods: map[string]resource.Handler{
		"projects.locations.templates.create":     createFromTemplate,
		"projects.locations.templates.launch":     launchTemplate,
		"projects.locations.flexTemplates.launch": launchFlexTemplate,
	}}
}

// jobFields has, for each field of a job, the field of a launch that it repeats.
var jobFields = map[string]string{
	"name":                            "jobName",
	"labels":                          "environment.additionalUserLabels",
	"environment.experiments":         "environment.additionalExperiments",
	"environment.serviceAccountEmail": "environment.serviceAccountEmail",
	"environment.serviceKmsKeyName":   "environment.kmsKeyName",
}

// poolFields has the same for a job's pool of workers, and a launch's environment.
var poolFields = map[string]string{
	"autoscalingSettings.maxNumWorkers": "maxWorkers",
	"machineType":                       "machineType",
	"network":                           "network",
	"numWorkers":                        "numWorkers",
	"subnetwork":                        "subnetwork",
	"zone":                              "zone",
}

// optionFields has the same for the pipeline's options, from which the provider reads most settings.
var optionFields = map[string]string{
	"machineType":         "machineType",
	"maxNumWorkers":       "maxWorkers",
	"network":             "network",
	"numWorkers":          "numWorkers",
	"sdkContainerImage":   "sdkContainerImage",
	"serviceAccountEmail": "serviceAccountEmail",
	"stagingLocation":     "stagingLocation",
	"tempLocation":        "tempLocation",
	"workerMachineType":   "machineType",
}

func createFromTemplate(c *resource.Call) (document.Object, error) {
	return start(c, c.Body, c.Body.Text("gcsPath"))
}

func launchTemplate(c *resource.Call) (document.Object, error) {
	if c.Query.Get("validateOnly") == "true" {
		return nil, apierror.NotImplemented("the validation of a template.")
	}
	job, err := start(c, c.Body, c.Query.Get("gcsPath"))
	return document.Object{"job": job}, err
}

func launchFlexTemplate(c *resource.Call) (document.Object, error) {
	if c.Body.Bool("validateOnly") {
		return nil, apierror.NotImplemented("the validation of a template.")
	}
	launch := c.Body.Object("launchParameter")
	job, err := start(c, launch, launch.Text("containerSpecGcsPath"))
	return document.Object{"job": job}, err
}

// start makes the job that a launch describes. An update takes the place of the running job of that name.
func start(c *resource.Call, launch document.Object, template string) (document.Object, error) {
	name := launch.Text("jobName")
	if name == "" {
		return nil, apierror.BadRequest("A job needs a name.")
	}
	key := store.KeyOf("dataflow", "projects/"+c.Project.ID+"/locations/"+c.PathParam("location")+"/jobs/"+c.Random().Hex(16))
	job := newJob(launch.WithoutNulls(), template)
	job["id"] = key.Name

	running := findRunning(c, key.Named(""), name)
	isUpdate := launch.Bool("update")
	switch {
	case running != nil && !isUpdate:
		return nil, apierror.AlreadyExists("There is already an active job named %.200s.", name)
	case running == nil && isUpdate:
		return nil, apierror.BadRequest("There is no active job named %.200s to update.", name)
	case isUpdate:
		job["replaceJobId"] = running.Key.Name
		_, err := c.Update(running.Key, func(d *resource.Draft) error {
			d.Doc["replacedByJobId"] = key.Name
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return c.Answer(c.Create(key, job))
}

func findRunning(c *resource.Call, jobs store.Key, name string) *store.Record {
	for job := range c.Records(jobs) {
		if job.Doc.Text("name") == name && job.Doc.Text("currentState") == "JOB_STATE_RUNNING" {
			return job
		}
	}
	return nil
}

func newJob(launch document.Object, template string) document.Object {
	environment := launch.Object("environment")
	options := pick(environment, optionFields)
	options["templateLocation"] = template
	pool := document.Object{"autoscalingSettings": document.Object{}} // the provider reads it without checking
	pool.Merge(pick(environment, poolFields))

	job := pick(launch, jobFields)
	job.Set("environment.sdkPipelineOptions.options", options)
	job.Append("environment.workerPools", pool)
	return job
}

// pick returns an object with those of the fields whose source is set.
func pick(from document.Object, fields map[string]string) document.Object {
	picked := document.Object{}
	for field, source := range fields {
		if from.Has(source) {
			picked.Set(field, from.Get(source))
		}
	}
	return picked
}
