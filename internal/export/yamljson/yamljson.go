// Package yamljson converts the YAML of one Kubernetes object to JSON.
//
// Parsing YAML is most of the cost of reading a must-gather, and nearly all of that YAML is plain block style that
// a program wrote. This package converts that style directly and leaves all else to sigs.k8s.io/yaml, against
// which it is fuzzed.
package yamljson

import (
	"bytes"
	"errors"

	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

// maxExpansion bounds what aliases may add to a document, in bytes.
const maxExpansion = 16 << 20

// ErrAliases is returned for a document whose aliases would expand beyond reason.
var ErrAliases = errors.New("its YAML aliases expand to more than 16 MiB")

// Convert returns the JSON form of one YAML document. Of each set in metadata.managedFields, it may keep only
// whether that has the spec.
func Convert(document []byte) ([]byte, error) {
	if bytes.IndexByte(document, '*') >= 0 && bytes.IndexByte(document, '&') >= 0 {
		if err := checkAliases(document); err != nil {
			return nil, err
		}
	}
	if json, ok := convertBlock(document); ok {
		return json, nil
	}
	return yaml.YAMLToJSON(document)
}

// checkAliases measures a document with its aliases expanded. The library counts only nodes, so it would copy one
// large string any number of times.
func checkAliases(document []byte) error {
	var root yamlv3.Node
	if err := yamlv3.Unmarshal(document, &root); err != nil {
		return err
	}
	limit := len(document) + maxExpansion
	sizes := map[*yamlv3.Node]int{}
	var measure func(*yamlv3.Node) int
	measure = func(node *yamlv3.Node) int {
		if node.Alias != nil {
			return sizes[node.Alias]
		}
		size := len(node.Value) + 1
		for _, child := range node.Content {
			size = min(size+measure(child), limit+1)
		}
		if node.Anchor != "" {
			sizes[node] = size
		}
		return size
	}
	if measure(&root) > limit {
		return ErrAliases
	}
	return nil
}
