package export

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"
)

// Options tune Read.
type Options struct {
	// Stdin is read for the path "-".
	Stdin io.Reader
	// Progress is called a few times a second during a long read, from one goroutine at a time.
	Progress func(Progress)
}

// Read hands the contents of paths to sink. A broken file is a Problem in the Summary, and the rest is read.
func Read(ctx context.Context, paths []string, _ Options, sink Sink) (Summary, error) {
	summary := Summary{Objects: map[string]int{}, OtherObjects: map[string]int{}}
	for _, root := range paths {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return err
			}
			if err := readFile(path, sink, &summary); err != nil {
				summary.Problems = append(summary.Problems, Problem{Path: path, Err: err})
			}
			return ctx.Err()
		})
		if err != nil {
			return summary, err
		}
	}
	return summary, nil
}

func readFile(path string, sink Sink, summary *Summary) error {
	file := File{Path: path, Open: func() (io.ReadCloser, error) { return os.Open(path) }}
	parts := strings.Split(filepath.ToSlash(path), "/")
	n := len(parts)
	name := strings.TrimSuffix(parts[n-1], ".log")
	switch {
	case n >= 8 && parts[n-8] == "namespaces" && parts[n-2] == "logs":
		container := Container{Namespace: parts[n-7], Pod: parts[n-5], Name: parts[n-3], Previous: name == "previous"}
		if !sink.WantsLog(container) {
			return nil
		}
		summary.Logs++
		return sink.Log(container, file)
	case n >= 2 && parts[n-2] == "console":
		summary.Consoles++
		return sink.Console(name, file)
	case n >= 2 && parts[n-2] == "journals":
		summary.Journals++
		return sink.Journal(name, file)
	}
	in, err := file.Open()
	if err != nil {
		return err
	}
	defer in.Close()
	for documents := utilyaml.NewYAMLReader(bufio.NewReader(in)); ; {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		data, err := yaml.YAMLToJSON(document)
		if err != nil {
			return err
		}
		var meta metav1.TypeMeta
		if err := json.Unmarshal(data, &meta); err != nil {
			return err
		}
		if kind := meta.GroupVersionKind(); !sink.WantsKind(kind.GroupKind()) {
			summary.OtherObjects[kind.Kind]++
		} else if err := sink.Object(Cluster{}, kind, data); err != nil {
			return err
		} else {
			summary.Objects[kind.Kind]++
		}
	}
}
