package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"
)

func clusterServiceVersion(r release, plain *install) (fields, error) {
	csv, err := read("config/manifests/clusterserviceversion.yaml")
	if err != nil {
		return nil, err
	}
	icon, err := os.ReadFile("config/manifests/icon.svg")
	if err != nil {
		return nil, err
	}
	samples, err := examples("config/samples/policy.yaml", "config/samples/diagnosis.yaml")
	if err != nil {
		return nil, err
	}
	metadata, spec := in(csv, "metadata"), in(csv, "spec")
	metadata["name"] = r.name()
	annotations := in(metadata, "annotations")
	annotations["alm-examples"] = samples
	annotations["containerImage"] = plain.image()
	annotations["olm.skipRange"] = r.skipRange()
	annotations["features.operators.openshift.io/disconnected"] = strconv.FormatBool(strings.Contains(plain.image(), "@sha256:"))
	spec["version"] = r.version
	spec["icon"] = []fields{{"base64data": icon, "mediatype": "image/svg+xml"}}
	spec["relatedImages"] = []fields{{"name": "operator", "image": plain.image()}}
	spec["install"] = plain.strategy()
	return csv, nil
}

func examples(paths ...string) (string, error) {
	var all []fields
	for _, path := range paths {
		example, err := read(path)
		if err != nil {
			return "", err
		}
		all = append(all, example)
	}
	text, err := json.MarshalIndent(all, "", "  ")
	return string(text), err
}

func read(path string) (document fields, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if err := yaml.UnmarshalStrict(text, &document); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return document, nil
}

// in returns the object under a key, and makes it if need be.
func in(parent fields, key string) fields {
	child, ok := parent[key].(fields)
	if !ok {
		child = fields{}
		parent[key] = child
	}
	return child
}
