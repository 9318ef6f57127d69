// Install installs the tools that its arguments name, where they are lacking,
// and prints the path of each. The Makefile runs it.
//
//	go run ./internal/dev/toolchain/install terraform opentofu providers golangci-lint
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"os/signal"
	"slices"
	"time"

	"github.com/gcpsim/gcpsim/internal/dev/toolchain"
	tfinstall "github.com/gcpsim/gcpsim/internal/tf/install"
	"github.com/gcpsim/gcpsim/scenarios"
)

var tools = map[string]func(context.Context) (string, error){
	"terraform":     toolchain.Terraform,
	"opentofu":      toolchain.OpenTofu,
	"golangci-lint": toolchain.Linter,
	"actionlint":    toolchain.Actionlint,
	"sarif-schema":  toolchain.SARIFSchema,
	"providers":     providers,
	"corpus":        corpus,
}

// providers installs every release that the demo or a test uses.
func providers(ctx context.Context) (string, error) {
	return mirror(ctx, append(scenarios.ProviderVersions(), "3.88.0", "4.6.0", "5.41.0")) // the tests of check and of the corpus add these
}

// corpus installs those of the regression corpus as well.
func corpus(ctx context.Context) (string, error) {
	return mirror(ctx, append(scenarios.ProviderVersions(), scenarios.CorpusVersions()...))
}

// mirror installs the releases that have a build for this platform, and names the others.
func mirror(ctx context.Context, versions []string) (string, error) {
	releases := []string{"archive@2.7.1", "local@2.5.3", "random@3.9.0", "time@0.13.1"}
	for _, version := range versions {
		releases = append(releases, "google@"+version)
	}
	for _, release := range releases {
		_, err := toolchain.Providers(ctx, release)
		missing, isMissing := errors.AsType[*tfinstall.MissingError](err)
		switch {
		case isMissing:
			log.Printf("Leaving out a release: %v.", missing)
		case err != nil:
			return "", err
		}
	}
	return toolchain.Providers(ctx)
}

func main() {
	log.SetFlags(0)
	if err := install(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func install(names []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	for _, name := range names {
		tool, ok := tools[name]
		if !ok {
			return fmt.Errorf("no tool is named %q: want one of %v", name, slices.Sorted(maps.Keys(tools)))
		}
		// What is already there answers at once, and needs no notice.
		notice := time.AfterFunc(time.Second, func() { log.Printf("Installing %s; this is needed only once.", name) })
		path, err := tool(ctx)
		notice.Stop()
		if err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}
