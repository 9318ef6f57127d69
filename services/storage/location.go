package storage

import (
	"cmp"
	_ "embed"
	"regexp"
	"strings"
	"sync"

	"github.com/gcpsim/gcpsim/internal/api/apierror"
	"github.com/gcpsim/gcpsim/internal/engine/journal"
	"github.com/gcpsim/gcpsim/internal/engine/resource"
	"github.com/gcpsim/gcpsim/internal/gcp/geography"
	"github.com/gcpsim/gcpsim/internal/gcp/listing"
	"github.com/gcpsim/gcpsim/internal/gcp/unlisted"
)

//go:embed locations.txt
var locationTable string

// locationCodes gives the type of each location that is not a region.
var locationCodes = sync.OnceValue(func() map[string]string {
	types := map[string]string{}
	for row := range listing.Rows(locationTable) {
		for _, code := range row[1:] {
			types[code] = row[0]
		}
	}
	return types
})

var (
	// multiRegions gives the multi-region of the regions whose names start with a word.
	multiRegions = map[string]string{"US": "US", "EUROPE": "EU", "ASIA": "ASIA"}

	countryScheme    = regexp.MustCompile(`^[A-Z]{2}$`)
	dualRegionScheme = regexp.MustCompile(`^(ASIA|EUR|NAM)[1-9]\d?$`)
)

// catalogFields name a bucket's place.
var catalogFields = unlisted.Fields{"location": judgeLocation, "dataLocations": unlisted.Location}

// The types of location.
const (
	zonal       = "zone"
	region      = "region"
	dualRegion  = "dual-region"
	multiRegion = "multi-region"
	// A country is a location only for a bucket that picks its own two regions.
	country = "country"
)

func checkLocation(v *resource.View) error {
	if locationType(v) == "" {
		return apierror.Invalid("The specified location constraint is not valid: %.200q.", v.Asked.Text("location"))
	}
	return nil
}

func checkRPO(v *resource.View) error {
	if strings.EqualFold(v.Doc.Text("rpo"), "ASYNC_TURBO") && locationType(v) != dualRegion {
		return apierror.Invalid("Turbo replication is only for a bucket in a dual region.")
	}
	return nil
}

// locationType returns the type of a bucket's location, or "" if there is no such place.
// For a new bucket it reads what was sent, since a mutation may have respelled that.
func locationType(v *resource.View) string {
	if v.Old != nil {
		return v.Old.Text("locationType")
	}
	location := strings.ToUpper(cmp.Or(v.Sent.Text("location"), "US"))
	placement := v.Doc.Texts(dataLocations)
	pair := strings.Split(location, "+")
	if len(pair) > 1 {
		location, placement = multiRegionOfPair(location), pair
	}
	codeType := typeOfCode(location)
	isPair := len(placement) == 2 && isRegion(placement[0]) && isRegion(placement[1])
	switch {
	case isPair && (codeType == multiRegion || codeType == country), codeType == dualRegion:
		return dualRegion
	case codeType == multiRegion && len(placement) == 0:
		return multiRegion
	case isRegion(location) && len(placement) == 0:
		return region
	case len(placement) == 1 && isZoneOf(placement[0], location):
		return zonal
	}
	return ""
}

// typeOfCode returns the type of a location that is not a region. An unlisted code has that of the scheme which it fits.
func typeOfCode(code string) string {
	listed := locationCodes()[code]
	switch {
	case listed != "":
		return listed
	case dualRegionScheme.MatchString(code):
		return dualRegion
	case countryScheme.MatchString(code):
		return country
	}
	return ""
}

// judgeLocation is the [unlisted.Judge] of a bucket's location.
func judgeLocation(r *resource.Request, location string) (journal.Unlisted, bool) {
	for part := range strings.SplitSeq(location, "+") {
		name, isUnlisted := unlisted.Location(r, part)
		if isUnlisted {
			return name, true
		}
	}
	code := strings.ToUpper(location)
	return journal.Unlisted{Kind: "bucket location", Name: code}, locationCodes()[code] == "" && typeOfCode(code) != ""
}

// isRegion reports whether a name is that of a region, in either case.
func isRegion(name string) bool { return geography.IsRegion(strings.ToLower(name)) }

// isZoneOf reports whether a name is that of a zone in a region, in either case.
func isZoneOf(zone, region string) bool {
	zone = strings.ToLower(zone)
	return geography.IsZone(zone) && strings.EqualFold(geography.RegionOf(zone), region)
}

// multiRegionOfPair returns US for US-CENTRAL1+US-EAST1, and any other location as it is.
func multiRegionOfPair(location string) string {
	first, second, isPair := strings.Cut(strings.ToUpper(location), "+")
	continent, _, _ := strings.Cut(first, "-")
	if isPair && strings.HasPrefix(second, continent+"-") {
		return cmp.Or(multiRegions[continent], location)
	}
	return location
}

// storedSpelling returns the bucket's stored location in place of one that differs only in letter case.
func storedSpelling(d *resource.Draft, location string) (string, error) {
	stored := d.Old.Text("location")
	if strings.EqualFold(location, stored) {
		return stored, nil
	}
	return location, nil
}
