// Package validate runs the Operator Framework's validators, whose dependencies the product's module does without.
package validate

import (
	"slices"
	"testing"

	"github.com/operator-framework/api/pkg/manifests"
	"github.com/operator-framework/api/pkg/validation"
)

func TestBundlePassesTheValidatorsWithoutAWarning(t *testing.T) {
	bundle, err := manifests.GetBundleFromDir("../../../bundle")
	if err != nil {
		t.Fatal(err)
	}
	if bundle.CSV == nil || len(bundle.V1CRDs) != 2 || !slices.Equal(bundle.Channels, []string{"stable"}) {
		t.Fatalf("the bundle has %d CRDs, the channels %v and the CSV %v", len(bundle.V1CRDs), bundle.Channels, bundle.CSV)
	}
	validators := validation.DefaultBundleValidators.WithValidators(
		validation.ObjectValidator, validation.GoodPracticesValidator, validation.AlphaDeprecatedAPIsValidator,
		// These three are what "operatorhub" stands for.
		validation.OperatorHubV2Validator, validation.StandardCapabilitiesValidator, validation.StandardCategoriesValidator,
	)
	for _, result := range validators.Validate(bundle.ObjectsToValidate()...) {
		for _, problem := range slices.Concat(result.Errors, result.Warnings) {
			t.Error(problem)
		}
	}
}
