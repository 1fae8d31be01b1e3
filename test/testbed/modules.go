//go:build crdmodules

package testbed

// The test bed reads the CRDs of these modules from the module cache. The imports keep them in go.mod, and the
// build tag keeps them out of every build.
import (
	_ "github.com/openshift/api/machine/v1beta1"
	_ "github.com/openshift/hypershift/api/hypershift/v1beta1"
	_ "sigs.k8s.io/cluster-api-provider-aws/v2/version"
	_ "sigs.k8s.io/cluster-api/version"
)
