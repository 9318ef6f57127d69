package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gcpsim/gcpsim/internal/triage/diagnose"
)

// checkOutput says where the result of a check goes.
type checkOutput struct {
	json                               bool
	junitFile, sarifFile, markdownFile string
}

func (o *checkOutput) addTo(flags *pflag.FlagSet) {
	flags.BoolVar(&o.json, "json", false, "print the result as one JSON object, after an error too")
	flags.StringVar(&o.junitFile, "junit", "", "also write the result to `FILE` as JUnit XML")
	flags.StringVar(&o.sarifFile, "sarif", "", "also write the result to `FILE` as SARIF, for annotations on a pull request")
	flags.StringVar(&o.markdownFile, "markdown", "", "also write the result to `FILE` as Markdown, for a job summary")
}

// recordFailure adds a failure to the result that it cut short, and returns it made safe for a terminal.
func recordFailure(result *diagnose.Result, failure error) error {
	failure = errors.New(escapeLines(failure.Error()))
	result.AddError(failure)
	return failure
}

// writeFailure is [checkOutput.writeReport] for a failure that ends the whole run, as a bad flag does.
func (o *checkOutput) writeFailure(cmd *cobra.Command, failure error) error {
	result := diagnose.NewResult()
	failure = recordFailure(result, failure)
	return o.writeReport(cmd, diagnose.Combine(diagnose.Folder{Dir: ".", Result: result}), failure)
}

// writeReport writes a report in each format that was asked for. It returns the check's failure, if any, with its own.
func (o *checkOutput) writeReport(cmd *cobra.Command, report *diagnose.Report, failure error) error {
	failure = errors.Join(failure, o.saveFiles(report))
	only := report.Only()
	var err error
	switch {
	case o.json && only != nil:
		err = printJSON(cmd.OutOrStdout(), only)
	case o.json:
		err = printJSON(cmd.OutOrStdout(), report)
	case failure == nil || only == nil || len(only.Diffs) > 0:
		cmd.PrintErrln()
		_, err = io.WriteString(cmd.OutOrStdout(), report.Text())
	}
	return errors.Join(failure, err)
}

// saveFiles tries every file, and adds to the report why any could not be written.
func (o *checkOutput) saveFiles(report *diagnose.Report) (failure error) {
	for _, file := range []struct {
		flag, path string
		write      func(io.Writer, *diagnose.Report) error
	}{
		{"--junit", o.junitFile, diagnose.WriteJUnit},
		{"--sarif", o.sarifFile, func(w io.Writer, r *diagnose.Report) error { return diagnose.WriteSARIF(w, r, buildVersion()) }},
		{"--markdown", o.markdownFile, diagnose.WriteMarkdown},
	} {
		if file.path == "" {
			continue
		}
		var content bytes.Buffer
		err := errors.Join(file.write(&content, report), os.MkdirAll(filepath.Dir(file.path), 0o777))
		if err == nil {
			err = os.WriteFile(file.path, content.Bytes(), 0o666)
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", file.flag, err)
			report.AddError(err)
			failure = errors.Join(failure, err)
		}
	}
	return failure
}

// reportFlagError writes the result of a check whose flags were not understood. Parsing stops
// at the first bad flag, so it reads the command line again for the output's flags alone.
func reportFlagError(cmd *cobra.Command, err error) error {
	var output checkOutput
	flags := pflag.NewFlagSet(cmd.Name(), pflag.ContinueOnError)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	output.addTo(flags)
	flags.BoolP("help", "h", false, "") // or pflag would stop there
	_ = flags.Parse(os.Args[1:])        // err tells what is wrong
	return output.writeFailure(cmd, usageError(cmd, err))
}
