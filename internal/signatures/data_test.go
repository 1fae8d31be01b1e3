package signatures

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/machine-doctor/machine-doctor/api/v1alpha1"
)

func TestBuiltinSignaturesAreValid(t *testing.T) {
	names := map[string]bool{}
	for _, s := range Builtin().All() {
		for _, err := range validate(&s, field.NewPath(s.Name)) {
			t.Error(err)
		}
		if names[s.Name] {
			t.Errorf("%s: the name is used twice", s.Name)
		}
		names[s.Name] = true
		if len(s.Examples) == 0 {
			t.Errorf("%s: no example", s.Name)
		}
		for i, example := range s.Examples {
			if example.Source == "" {
				t.Errorf("%s: example %d has no source", s.Name, i)
			}
		}
	}
}

func TestNoSignatureStealsAnothersExample(t *testing.T) {
	for _, s := range Builtin().All() {
		platforms := s.Platforms
		if len(platforms) == 0 {
			platforms = allPlatforms
		}
		for i, example := range s.Examples {
			t.Run(fmt.Sprintf("%s/%d", s.Name, i), func(t *testing.T) {
				for _, platform := range platforms {
					if got := nameOf(Builtin().Match(s.Origin, platform, example.Text)); got != s.Name {
						t.Errorf("on %s the example goes to %q", platform, got)
					}
				}
				// Where the platform is not known, another platform's signature may answer, but with the same cause.
				if m, ok := Builtin().Match(s.Origin, "", example.Text); !ok || m.Cause != s.Cause {
					t.Errorf("with no platform the example goes to %q", nameOf(m, ok))
				}
			})
		}
	}
}

var allPlatforms = []v1alpha1.Platform{
	v1alpha1.PlatformAWS, v1alpha1.PlatformAzure, v1alpha1.PlatformGCP, v1alpha1.PlatformVSphere,
	v1alpha1.PlatformNutanix, v1alpha1.PlatformOpenStack, v1alpha1.PlatformBareMetal, v1alpha1.PlatformAgent,
	v1alpha1.PlatformKubeVirt, v1alpha1.PlatformIBMCloud, v1alpha1.PlatformPowerVS,
}

func nameOf(m Match, ok bool) string {
	if !ok {
		return ""
	}
	return m.Name
}
