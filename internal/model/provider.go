package model

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/machine-doctor/machine-doctor/api/v1alpha1"
)

// ProviderSpec is what a machine asks of its provider, as far as diagnoses and commands name it.
type ProviderSpec struct {
	Platform                          v1alpha1.Platform
	Region, Zone                      string
	Project, ResourceGroup, Server    string
	InstanceType, Image               string
	Subnet, Network, EncryptionKey    string
	CredentialsSecret, UserDataSecret string
	Spot, Windows                     bool
	// Malformed says why the specification could not be decoded.
	Malformed string
}

// Locate fills in where an instance is from its provider ID.
func (s *ProviderSpec) Locate(providerID string) {
	scheme, rest, _ := strings.Cut(providerID, "://")
	parts := strings.Split(strings.Trim(rest, "/"), "/")
	switch {
	case scheme == "aws" && len(parts) == 2:
		s.Zone = cmp.Or(s.Zone, parts[0])
		s.Region = cmp.Or(s.Region, awsRegion.FindString(parts[0]))
	case scheme == "gce" && len(parts) == 3:
		s.Project, s.Zone = cmp.Or(s.Project, parts[0]), cmp.Or(s.Zone, parts[1])
	case scheme == "azure" && len(parts) > 3:
		s.ResourceGroup = cmp.Or(s.ResourceGroup, parts[3])
	}
}

// awsRegion is the start of a zone's name, that of a Local Zone too.
var awsRegion = regexp.MustCompile(`^[a-z]+(?:-[a-z]+)+-\d+`)

// ProviderObject is an object of a Cluster API provider, read through the contract: an infrastructure machine or
// cluster, a bootstrap config, or a template.
type ProviderObject struct {
	Meta
	Instance
	Spec       ProviderSpec
	Ready      bool
	Failure    string
	Conditions Conditions
	// Host is the BareMetalHost.
	Host Ref
}

// IsInfraMachine reports whether objects of this kind stand for one instance.
func IsInfraMachine(ref Ref) bool {
	return (ref.Group == InfrastructureGroup || ref.Group == AgentGroup) && strings.HasSuffix(ref.Kind, KindMachine)
}
