package live

import (
	"bytes"
	"context"

	"k8s.io/utils/ptr"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/evidence/bootlog"
	"github.com/machine-doctor/machine-doctor/internal/evidence/ec2"
	"github.com/machine-doctor/machine-doctor/internal/remedy"
)

// Instance implements evidence.Source. A reader for another provider's consoles is another case here.
func (c *Cluster) Instance(query evidence.InstanceQuery) evidence.Result[evidence.Instance] {
	switch {
	case query.Platform == api.PlatformAWS && query.InstanceID != "":
		return c.ec2Instance(query)
	case query.Boot:
		return evidence.Result[evidence.Instance]{Gap: &evidence.Gap{
			Reason: api.SourceDisabledReason, Message: "Serial consoles are read only on AWS; the next steps say how to fetch this one.",
		}}
	}
	return evidence.Result[evidence.Instance]{}
}

func (c *Cluster) ec2Instance(query evidence.InstanceQuery) evidence.Result[evidence.Instance] {
	policy := c.options.Policy()
	if policy.EC2 != api.Enabled {
		return disabled[evidence.Instance]("The instance's state and serial console are", "ec2")
	}
	ask := ec2.Request{Region: query.Region, InstanceID: query.InstanceID, ClusterTags: []string{query.Cluster}, Console: query.Boot}
	// Only the administrator's policy chooses the identity, by the namespace that the Machine is in.
	for _, role := range policy.AWS.Roles {
		if role.Namespace == query.Machine.Namespace {
			ask.RoleARN, ask.ExternalID = role.ARN, role.ExternalID
		}
	}
	secret := policy.AWS.CredentialsSecret
	return get(c.fetcher, request[evidence.Instance]{
		id: identity(ask, ptr.Deref(secret, api.SecretReference{})), what: "Instance " + query.InstanceID, endpoint: identity("ec2", ask.Region, ask.RoleARN), pace: 3,
		fetch: func(ctx context.Context, previous evidence.Instance) (_ evidence.Instance, err error) {
			if secret != nil {
				if ask.SecretData, err = c.secret(ctx, remedy.Secret(secret.Namespace, secret.Name)); err != nil {
					return previous, err
				}
			}
			answer, err := c.ec2.Read(ctx, ask)
			if err != nil {
				return previous, err
			}
			instance := evidence.Instance{
				Asked: true, Found: answer.Found, State: answer.State, StateReason: answer.StateReason, FailedChecks: answer.FailedChecks, Console: previous.Console,
			}
			if len(answer.Console) > 0 {
				instance.Console, _ = bootlog.Read(bytes.NewReader(answer.Console)) // memory cannot fail to be read
			}
			return instance, answer.ConsoleError
		},
	})
}
