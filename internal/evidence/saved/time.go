package saved

import (
	"time"

	"github.com/machine-doctor/machine-doctor/internal/model"
)

// lastChange is the latest time that an object states about its own past.
func lastChange(object model.Object) time.Time {
	meta := object.Metadata()
	last, conditions := meta.Created, model.ConditionsOf(object)
	switch o := object.(type) {
	case *model.Pod:
		return last // its deletion time lies ahead
	case *model.Event:
		return o.Last
	case *model.Node:
		conditions = model.Conditions{o.Ready}
	case *model.Machine:
		last = model.Latest(last, o.Updated)
	}
	for _, c := range conditions {
		last = model.Latest(last, c.Since)
	}
	return model.Latest(last, meta.Deleted)
}

// Latest is the latest time that any object or controller's log states.
func (f *Files) Latest() (latest time.Time) {
	f.each(func(object model.Object) { latest = model.Latest(latest, lastChange(object)) })
	if latest = model.Latest(latest, f.heartbeat); latest.IsZero() {
		return latest
	}
	// A stuck machine's objects stand still, while its controller goes on logging.
	bound := latest.AddDate(0, 1, 0)
	for _, log := range f.logs {
		if digest, _ := log.digest(); digest != nil {
			latest = model.Latest(latest, digest.Latest(bound))
		}
	}
	return latest
}
