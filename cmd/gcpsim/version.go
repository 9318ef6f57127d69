package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by the linker in "make dist" and in the Dockerfile.
var version string

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print gcpsim's version",
		Example: "  gcpsim version",
		Args:    noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "gcpsim %s %s %s/%s\n", buildVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		},
	}
}

func buildVersion() string {
	if build, ok := debug.ReadBuildInfo(); ok && version == "" {
		return cmp.Or(build.Main.Version, "(devel)") // the go command takes it from the tag or the commit
	}
	return version
}
