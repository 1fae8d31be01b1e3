package rules_test

import (
	"encoding/json"
	"testing"
	"time"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/evidence"
	"github.com/machine-doctor/machine-doctor/internal/model"
	"github.com/machine-doctor/machine-doctor/test/fleet"
)

// moment is how a machine stands, some time after noon.
type moment struct {
	name  string
	after time.Duration
	// build is given how long the machine has had work to do: since an hour before noon.
	build func(w *fleet.World, waited time.Duration) *fleet.Machine
	want  verdict
}

// follow diagnoses each moment with the diagnosis of the one before.
func follow(t *testing.T, moments []moment) {
	var stored []byte
	for _, moment := range moments {
		w := fleet.New(noon.Add(moment.after))
		w.MachineSet("others", api.PlatformAWS, 1).Machine("others-1", fleet.Running, fleet.Long)
		subject := moment.build(w, hour+moment.after).Ref()
		if ref := model.DiagnosisRef(subject); stored != nil {
			w.Add(api.GroupVersion.String(), ref.Kind, ref.Namespace, ref.Name, hour,
				`{spec: {subject: {apiGroup: %s, kind: Machine, name: %s}}, status: %s}`, subject.Group, subject.Name, stored)
		}
		got := diagnose(t, w)[subject]
		if got.State != moment.want.state || got.Cause != moment.want.cause {
			t.Fatalf("%s: got %s %s: %s", moment.name, got.State, got.Cause, got.Summary)
		}
		var err error
		if stored, err = json.Marshal(got); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAReleasedHookRaisesNoAlarmOnTheStepsAfterIt(t *testing.T) {
	held := func(w *fleet.World, waited time.Duration) *fleet.Machine {
		m := deleted(w, waited)
		m.With(`spec: {lifecycleHooks: {preDrain: [{name: Backup}]}}`)
		return m
	}
	nodeGone := func(w *fleet.World, waited time.Duration) *fleet.Machine {
		m := deleted(w, waited)
		m.Node.Remove()
		return m
	}
	follow(t, []moment{
		{"a hook holds the deletion", 0, held, stuck(api.CauseLifecycleHookBlocking)},
		{"the hook is released", second, deleted, not(api.CauseDrainBlocked, api.StateProgressing)},
		{"the drain takes minutes", 9 * minute, deleted, not(api.CauseDrainBlocked, api.StateProgressing)},
		{"the Node goes, which leaves no time behind", 9*minute + second, nodeGone, not(api.CauseFinalizerBlocking, api.StateProgressing)},
		{"the provider takes minutes", 28 * minute, nodeGone, not(api.CauseFinalizerBlocking, api.StateProgressing)},
		{"the provider takes too long", 30 * minute, nodeGone, stuck(api.CauseFinalizerBlocking)},
	})
}

func TestARepairedControllerRaisesNoAlarmOnTheStepsAfterIt(t *testing.T) {
	at := func(stage fleet.Stage) func(*fleet.World, time.Duration) *fleet.Machine {
		return func(w *fleet.World, waited time.Duration) *fleet.Machine { return capiWorker(w, stage, waited) }
	}
	crashing := func(w *fleet.World, waited time.Duration) *fleet.Machine {
		m := capiWorker(w, fleet.Untouched, waited)
		w.Crash(evidence.Provider(m.Ref()), waited)
		return m
	}
	follow(t, []moment{
		{"the controller crashes", 0, crashing, stuck(api.CauseControllerNotRunning)},
		{"it runs again", second, at(fleet.Untouched), not(api.CauseNotReconciled, api.StateProgressing)},
		{"it takes up the machine", minute, at(fleet.Provisioning), not(api.CauseProviderError, api.StateProgressing)},
		{"no instance comes", 12 * minute, at(fleet.Provisioning), stuck(api.CauseProviderError)},
	})
}

func TestTheEventOfADrainMayExpireAndComeAgain(t *testing.T) {
	drained := func(ago time.Duration) func(*fleet.World, time.Duration) *fleet.Machine {
		return func(w *fleet.World, waited time.Duration) *fleet.Machine {
			m := deleted(w, waited)
			m.Event("Normal", "DrainSucceeded", "Node drain succeeded", ago, ago)
			return m
		}
	}
	follow(t, []moment{
		{"the drain ended long ago", 0, drained(50 * minute), stuck(api.CauseFinalizerBlocking)},
		{"its Event has expired", 3 * hour, deleted, stuck(api.CauseFinalizerBlocking)},
		{"another has come", 4 * hour, drained(second), stuck(api.CauseFinalizerBlocking)},
	})
}
