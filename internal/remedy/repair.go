package remedy

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/model"
)

// Target is what a repair is for.
type Target struct {
	CLI       CLI
	API       v1alpha1.API
	Namespace string
	Spec      model.ProviderSpec
	// Machine is nil for a fault of a pool or cluster.
	Machine *model.Machine
	// Pool is the outermost pool, and so the source of the machine's specification.
	Pool   *model.PoolOutline
	Hosted *model.HostedCluster
	// Failing, where set, is the object that is at fault in the machine's place: its infrastructure cluster.
	Failing *model.Meta
	// Terminal is set where the controller has given the machine up.
	Terminal bool
	// NoCredentials is set where the credentials Secret may not exist.
	NoCredentials bool
}

// Expand turns a signature's steps into steps for the target, and ends with what else must happen.
func (t Target) Expand(advice []v1alpha1.SignatureStep) (steps []Step) {
	edited := false
	for _, step := range advice {
		switch step.Repair {
		case v1alpha1.RepairEditSpec:
			steps, edited = append(steps, t.EditSpec(step.Description)...), true
		case v1alpha1.RepairReplaceCredentials:
			steps = append(steps, t.replaceCredentials(step.Description)...)
		case v1alpha1.RepairCreateUserData:
			steps = append(steps, t.CreateUserData(step.Description))
		default:
			steps = append(steps, step.Step)
		}
	}
	return append(steps, t.Finish(edited)...)
}

// Edit opens an object, or sends the reader to the tool that would revert the change.
func (c CLI) Edit(description string, object *model.Meta, risk string) Step {
	return c.Change(object, Step{Description: description, Command: c.On("edit", object.Ref), Risk: risk})
}

// Change returns a step that changes an object, unless a tool would revert it.
func (c CLI) Change(object *model.Meta, step Step) Step {
	switch object.ManagedBy {
	case "":
		return step
	case "Hive":
		return Step{Description: fmt.Sprintf("%s Hive manages %s and would revert an edit: change its MachinePool on the hub.", step.Description, object.Ref)}
	}
	return Step{Description: fmt.Sprintf("%s %s manages %s and would revert an edit: make the change in Git.", step.Description, object.ManagedBy, object.Ref)}
}

// EditSpec corrects a machine's specification at its source.
func (t Target) EditSpec(description string) []Step {
	pool, machine := t.Pool, t.Machine
	switch {
	case t.Failing != nil:
		return []Step{t.CLI.Edit(description, t.Failing, "Changes the infrastructure of the whole cluster.")}
	case t.API == v1alpha1.MachineAPI && machine != nil && (machine.Node != "" || machine.Deleting() || pool == nil || pool.Inactive):
		steps := []Step{t.CLI.Edit(description, &machine.Meta, "Changes this Machine's specification. A running instance is not rebuilt.")}
		if pool != nil && !pool.Inactive {
			steps = append(steps, t.editPool("Make the same change in "+pool.String()+", for the machines to come."))
		}
		return steps
	case pool == nil && machine != nil:
		return []Step{{Description: description + " Its specification cannot change: create the Machine again, from corrected manifests."}}
	case pool == nil:
		return []Step{{Description: description}}
	case pool.Topology:
		return []Step{{
			Description: description + " A ClusterClass generates this pool: change the Cluster's variables, or the class.",
			Command:     t.CLI.On("edit", pool.ClusterRef()), Risk: "Replaces the machines that the change affects.",
		}}
	case pool.Template.IsZero() || pool.ManagedBy != "":
		return []Step{t.editPool(description)}
	}
	return t.replaceTemplate(description)
}

func (t Target) editPool(description string) Step {
	risk := "Changes the machines that the pool makes from now on. Existing machines stay as they are."
	if t.Pool.Kind != model.KindMachineSet && !t.Pool.Passive {
		risk = "Replaces every machine of the pool, a few at a time."
	}
	return t.CLI.Edit(description, &t.Pool.Meta, risk)
}

func (t Target) replaceTemplate(description string) []Step {
	template := t.Pool.Template
	name := model.Shorten(template.Name+"-2", 253)
	path := []string{"spec", "template", "spec", "infrastructureRef", "name"}
	if t.Pool.ControlPlane && t.Pool.Version == "v1beta1" {
		path = []string{"spec", "machineTemplate", "infrastructureRef", "name"}
	} else if t.Pool.ControlPlane {
		path[1] = "machineTemplate"
	}
	return []Step{{
		Description: description + " A template cannot change, so this opens a copy of " + template.String() + " in your editor.",
		Command: t.CLI.On("patch", template, "--type=merge", "-p", nested(name, "metadata", "name"), "--dry-run=client", "-o", "yaml") +
			" | " + t.CLI.Run("create", "-n", template.Namespace, "--edit", "-f", "-"),
		Risk: "Creates " + template.Kind + " " + name + ". No machine changes yet.",
	}, {
		Description: "Point " + t.Pool.String() + " to the copy.",
		Command:     t.CLI.On("patch", t.Pool.Ref, "--type=merge", "-p", nested(name, path...)),
		Risk:        "Replaces every machine of the pool, a few at a time.",
	}}
}

// CreateUserData creates the missing user-data Secret.
func (t Target) CreateUserData(description string) Step {
	if t.Spec.UserDataSecret == "" || strings.HasPrefix(t.Spec.UserDataSecret, "-") || t.API == v1alpha1.HyperShift {
		return Step{Description: description}
	}
	key := "value"
	if t.API == v1alpha1.MachineAPI {
		key = "userData"
	}
	return Step{
		Description: description + " Set USER_DATA_FILE to the file that holds the user data.",
		Command:     t.CLI.Run("create", "secret", "generic", t.Spec.UserDataSecret, "-n", t.Namespace) + " --from-file=" + key + "=" + Ask("USER_DATA_FILE"),
		Risk:        "Creates the Secret. Every machine that names it boots with this data.",
	}
}

// Finish says what must happen after a repair: the controller retries by itself, or the Machine has to go.
func (t Target) Finish(specEdited bool) []Step {
	m := t.Machine
	switch {
	case t.Failing != nil:
		return []Step{t.Retry(t.Failing.Ref)}
	case m == nil:
		return nil
	case m.Deleting():
		return []Step{t.Retry(cmp.Or(m.Infra, m.Ref))}
	case t.Terminal:
		return []Step{t.Replace("Then delete the Machine: its controller has given it up, and does not try again.")}
	case m.TaskFailed:
		return []Step{t.Replace("Then delete the Machine: its controller never repeats a vCenter task that has failed.")}
	case specEdited && m.Node == "" && t.Pool != nil && t.Pool.Kind == model.KindMachineSet:
		return []Step{t.Replace("If you changed the MachineSet, delete the Machine: it keeps the specification that it was made with.")}
	case specEdited && t.Pool != nil && t.API != v1alpha1.MachineAPI:
		return nil // the rollout replaces it
	}
	return []Step{t.Retry(cmp.Or(m.Infra, m.Ref))}
}

// Retry wakes a controller that has backed off.
func (t Target) Retry(ref model.Ref) Step {
	return Step{
		Description: "The controller then tries again by itself, within 17 minutes. To make it try now, touch the " + ref.Kind + ".",
		Command:     t.CLI.On("annotate", ref, "--overwrite") + ` diagnosis.machinedoctor.io/retry="$(date +%s)"`,
		Risk:        "Sets an annotation that nothing reads.",
	}
}

// Replace deletes a Machine so that its pool makes another. A control-plane machine gets no command.
func (t Target) Replace(description string) Step {
	m := t.Machine
	if m.ControlPlane {
		step := Step{Description: "This is a control-plane machine. Check etcd's members and quorum, and replace it only by the procedure for an unhealthy member."}
		if t.CLI == OC {
			step.URL = "https://docs.redhat.com/en/documentation/openshift_container_platform/4.18/html/backup_and_restore/control-plane-backup-and-restore"
		}
		return step
	}
	risk := "Deletes the Machine and its instance, if it has one."
	if m.Node != "" {
		risk = "Drains the Node, and deletes the instance with its local data."
	}
	if t.Pool == nil {
		risk += " No pool replaces it: save it first, and create it again."
	}
	return Step{Description: description, Command: t.CLI.On("delete", m.Ref, "--wait=false"), Risk: risk}
}
