package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
)

// stdinName stands for the file name that standard input lacks.
const stdinName = "stdin"

var (
	errEmpty     = errors.New("it is empty")
	errNoObjects = errors.New("it holds no Kubernetes objects")
	errBinary    = errors.New("it is neither text nor a tar, gzip, xz, bzip2 or zip archive")
	errLooseLog  = errors.New("it is a container's log, and its name must say whose: call it NAMESPACE_POD_CONTAINER.log")
)

// readByContent reads a file whose path says nothing of it.
func (r *reader) readByContent(e entry) {
	c, err := r.open(r.ctx, e)
	if err != nil {
		r.tally.problem(Problem{Path: e.path, Err: err})
		return
	}
	defer func() { _ = c.Close() }()
	if start := head(c.Reader); isTar(start) || isZip(start) {
		r.readArchive(e, c)
		return
	}
	c.Reader = plainText(c.Reader)
	if err := r.readText(e, c); err != nil {
		r.tally.problem(Problem{Path: e.path, Err: err})
	}
}

func (r *reader) readText(e entry, c *content) error {
	start, err := c.Peek(headSize)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	file := r.fileOf(e)
	if file.Streamed {
		file.Open = func() (io.ReadCloser, error) { return io.NopCloser(c), nil }
	}
	name, form := stem(e.up(0)), formByName(e)
	if form == unknownText {
		form = formOf(start)
	}
	if ext := path.Ext(e.up(0)); form == unknownText && len(start) > 0 && (ext == ".yaml" || ext == ".yml") {
		form = objects
	}
	switch form {
	case objects:
		return r.readLooseObjects(e, c)
	case console:
		// `aws ec2 get-console-output --output text` starts with the instance's ID.
		if id := instanceID.Find(start); id != nil {
			name = string(bytes.TrimSpace(id))
		}
		r.offerConsole(e, hostName(e, name), file)
	case consoleResponse:
		return r.readConsoleResponse(e, c)
	case journal:
		if slices.Contains([]string{"journal", "journalctl", "kubelet", stdinName}, name) {
			return r.readMergedJournal(e, c)
		}
		r.offerJournal(e, hostName(e, name), file)
	case description, table:
		return wrongOutput(form, start)
	default:
		if err == nil && !e.explicit() {
			r.tally.skipped()
			return nil
		}
		return whyUnread(form, start, err)
	}
	return nil
}

func whyUnread(form form, start []byte, readErr error) error {
	switch {
	case readErr != nil:
		return readErr
	case len(bytes.TrimSpace(start)) == 0:
		return errEmpty
	case form == binary:
		return errBinary
	case form == containerLog:
		return errLooseLog
	}
	return errNoObjects
}

// formByName knows the usual places of consoles and journals, which may start with anything.
func formByName(e entry) form {
	switch name, folder := e.up(0), e.up(1); {
	case path.Ext(name) != ".log":
	case strings.HasPrefix(name, "journal_"), strings.HasSuffix(folder, "journals"):
		return journal
	case slices.Contains([]string{"console", "consoles", "console-logs", "machine-console-logs"}, folder):
		return console
	}
	return unknownText
}

var (
	instanceID = regexp.MustCompile(`^i-[0-9a-f]{8,17}\s`)
	// copy-machine-journals.sh writes journal_<address>.log.gz. The others are what people write.
	nameAffix = regexp.MustCompile(`^(journal|console)_|[_.](journal|console)$`)
)

// hostName is the machine, Node, instance or address that a console or a journal is named after.
func hostName(e entry, name string) string {
	if name == "console" || name == "serial" {
		return e.up(1)
	}
	return nameAffix.ReplaceAllString(name, "")
}

func (r *reader) readLooseObjects(e entry, c *content) error {
	kind, listed := listedKind(e, head(c.Reader))
	if listed && !e.explicit() && !r.sink.WantsKind(kind) {
		r.tally.skipped()
		return nil
	}
	switch count := r.readObjects(&objectFile{path: e.path}, c.Reader); {
	case count == 0 && e.explicit():
		return errNoObjects
	case count == 0:
		// An empty list proves nothing: oc prints one when the request fails, too.
		r.tally.skipped()
	case listed:
		r.survey.at(e.above(1)).folders[collection{kind: kind}] = true
	}
	return nil
}

// readConsoleResponse reads the JSON that `aws ec2 get-console-output` prints.
func (r *reader) readConsoleResponse(e entry, c *content) error {
	// EC2 returns 64 KB at most.
	const ample = 1 << 20
	var response struct {
		InstanceID string `json:"InstanceId"`
		Output     string `json:"Output"`
	}
	if err := json.NewDecoder(io.LimitReader(c, ample)).Decode(&response); err != nil {
		return err
	}
	r.offerConsole(e, response.InstanceID, fileOfText(e.path, []byte(response.Output)))
	return nil
}

// wrongOutput names the command that gives the same objects in a form that can be read.
func wrongOutput(form form, start []byte) error {
	what := "a table from `oc get`"
	if form == description {
		what = "the output of `oc describe`"
	}
	return fmt.Errorf("it is %s, which leaves out what a diagnosis needs; run instead: oc get %s -A -o yaml", what, resourcesShown(start))
}
