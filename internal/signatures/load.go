package signatures

import (
	"embed"
	"fmt"
	"io/fs"

	"sigs.k8s.io/yaml"

	"github.com/machine-doctor/machine-doctor/api/v1alpha1"
)

//go:embed data/*.yaml
var data embed.FS

// mustLoad reads the embedded signatures in the order of their files' names. Tests hold the files to be valid.
func mustLoad() []v1alpha1.Signature {
	all, err := load(data)
	if err != nil {
		panic(err)
	}
	return all
}

func load(files fs.FS) ([]v1alpha1.Signature, error) {
	names, err := fs.Glob(files, "data/*.yaml")
	if err != nil {
		return nil, err
	}
	var all []v1alpha1.Signature
	for _, name := range names {
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		var signatures []v1alpha1.Signature
		if err := yaml.UnmarshalStrict(content, &signatures); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		all = append(all, signatures...)
	}
	return all, nil
}
