package machineapi

import (
	"testing"
	"time"

	"github.com/vmware/govmomi/vim25/types"

	machinev1 "github.com/openshift/api/machine/v1beta1"

	"github.com/machine-doctor/machine-doctor/test/upstream/rig"
)

// TestSilence keeps the default deadlines, and a health check that short-circuits while new machines boot.
func TestSilence(t *testing.T) {
	t.Parallel()
	c := startCluster(t)
	p := c.newPool(t, "workers")
	c.Silence(t, p.name, p, []rig.Step{
		{Name: "the first machine", Do: func(t *testing.T) {
			p.create(t, 1)
			p.healthCheck(t, "40%", "10m")
		}},
		{Name: "scale up", Do: func(t *testing.T) { p.scale(t, 4) }},
		{Name: "scale down", Do: func(t *testing.T) { p.scale(t, 2) }},
		// A MachineSet replaces nothing by itself, so an administrator deletes its machines one by one.
		{Name: "a rolling update", Do: func(t *testing.T) {
			p.Patch(t, &machinev1.MachineSet{ObjectMeta: p.meta(p.name)},
				`{"spec":{"template":{"spec":{"providerSpec":{"value":{"numCPUs":8}}}}}}`)
			for _, machine := range p.mustMachines(t) {
				rig.Must(t, p.Client.Delete(t.Context(), &machine))
				rig.Await(t, p.Ready)
			}
		}},
		{Name: "a spell without capacity", Do: func(t *testing.T) {
			const message = "Insufficient resources to satisfy configured failover level for vSphere HA."
			p.vCenter.cloneFault.Store(&cloneFault{fault: &types.InsufficientFailoverResourcesFault{}, message: message})
			p.scale(t, 3)
			c.AwaitEvent(t, namespace, message)
			time.Sleep(rig.Spell)
			p.vCenter.cloneFault.Store(nil)
		}},
		{Name: "a controller restart", Do: func(t *testing.T) {
			c.RestartControllers(t, func() {
				p.scale(t, 4)
				time.Sleep(rig.Spell)
			})
		}},
		{Name: "scale to zero", Do: func(t *testing.T) { p.scale(t, 0) }},
	})
}
