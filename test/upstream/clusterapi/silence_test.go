package clusterapi

import (
	"testing"
	"time"

	"github.com/machine-doctor/machine-doctor/test/ec2mock"
	"github.com/machine-doctor/machine-doctor/test/upstream/rig"
)

// TestSilence keeps the default deadlines, and has a health check on the pool.
func TestSilence(t *testing.T) {
	t.Parallel()
	m := startManagement(t)
	p := m.newPool(t, "workers")
	m.Silence(t, p.name, p, []rig.Step{
		{Name: "the first machine", Do: func(t *testing.T) {
			p.create(t, 1)
			p.healthCheck(t, "40%", 600)
		}},
		{Name: "scale up", Do: func(t *testing.T) { p.scale(t, 4) }},
		{Name: "scale down", Do: func(t *testing.T) { p.scale(t, 2) }},
		{Name: "a rolling update", Do: func(t *testing.T) {
			p.Apply(t, "%s", p.templateYAML("workers-v2"))
			p.Patch(t, p.deployment(), `{"spec":{"template":{"spec":{"infrastructureRef":{"name":"workers-v2"}}}}}`)
		}},
		{Name: "a spell without capacity", Do: func(t *testing.T) {
			defer p.fail("RunInstances", ec2mock.NoCapacity)()
			p.scale(t, 3)
			m.AwaitEvent(t, namespace, ec2mock.NoCapacity.Code)
			time.Sleep(rig.Spell)
		}},
		// The webhooks go down with the controllers, so the work has to be asked for before.
		{Name: "a controller restart", Do: func(t *testing.T) {
			p.scale(t, 4)
			m.RestartControllers(t, func() { time.Sleep(rig.Spell) })
		}},
		{Name: "scale to zero", Do: func(t *testing.T) { p.scale(t, 0) }},
	})
}
