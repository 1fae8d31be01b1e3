package controllers

import (
	"context"
	"os"

	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/record/util"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	api "github.com/machine-doctor/machine-doctor/api/v1alpha1"
	"github.com/machine-doctor/machine-doctor/internal/engine"
	"github.com/machine-doctor/machine-doctor/internal/foreign"
	"github.com/machine-doctor/machine-doctor/internal/model"
)

const (
	eventsPerSecond = 10
	// Beyond so many waiting Events, news reaches only the diagnoses.
	maxWaitingEvents = 2000
	// The API server's limits.
	longestNote, longestInstance = 1024, 128
)

// announcer records an Event on a subject that gets into trouble, or out of it. client-go's recorder would send a
// thousand at once, ahead of the diagnoses themselves.
type announcer struct {
	client   client.Client
	instance string
	waiting  chan *eventsv1.Event
}

func newAnnouncer(c client.Client) *announcer {
	host, _ := os.Hostname() // the name is enough without it
	return &announcer{client: c, instance: model.Shorten(model.Reporter+"-"+host, longestInstance), waiting: make(chan *eventsv1.Event, maxWaitingEvents)}
}

func (a *announcer) run(ctx context.Context) {
	for pace := rate.NewLimiter(eventsPerSecond, eventsPerSecond); pace.Wait(ctx) == nil; {
		select {
		case <-ctx.Done():
		case event := <-a.waiting:
			if err := a.client.Create(ctx, event); err != nil && ctx.Err() == nil {
				log.FromContext(ctx).Error(err, "Cannot record an Event", "kind", event.Regarding.Kind, "subject", event.Namespace+"/"+event.Regarding.Name)
			}
		}
	}
}

// compare announces a verdict that has been stored, if it is news.
func (a *announcer) compare(ctx context.Context, before *api.MachineDiagnosisStatus, verdict *engine.Verdict) {
	subject, after := verdict.Subject.Metadata(), &verdict.Status
	wasTroubled := before.State.Troubled() && before.SubjectUID == subject.UID
	kind, reason, note := corev1.EventTypeWarning, string(after.State), string(after.Cause)+": "+after.Summary
	switch {
	case after.State.Troubled() && (!wasTroubled || before.State != after.State || before.Cause != after.Cause):
	case wasTroubled && !after.State.Troubled() && after.State != api.StateUnknown:
		kind, reason, note = corev1.EventTypeNormal, "Recovered", string(before.Cause)+" is over. "+after.Summary
	default:
		return
	}
	log.FromContext(ctx).Info(reason, "kind", subject.Kind, "subject", subject.Path(), "summary", note)
	select {
	case a.waiting <- a.event(subject, kind, reason, note):
	default:
	}
}

func (a *announcer) event(subject *model.Meta, kind, reason, note string) *eventsv1.Event {
	now := metav1.NowMicro()
	return &eventsv1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: subject.Namespace, Name: util.GenerateEventName(subject.Name, now.UnixNano())},
		EventTime:  now, ReportingController: model.Reporter, ReportingInstance: a.instance,
		Type: kind, Action: "Diagnose", Reason: reason, Note: foreign.Clip(note, longestNote),
		Regarding: corev1.ObjectReference{
			APIVersion: schema.GroupVersion{Group: subject.Group, Version: subject.Version}.String(), Kind: subject.Kind,
			Namespace: subject.Namespace, Name: subject.Name, UID: subject.UID,
		},
		Related: &corev1.ObjectReference{
			APIVersion: api.GroupVersion.String(), Kind: model.KindDiagnosis, Namespace: subject.Namespace, Name: model.DiagnosisRef(subject.Ref).Name,
		},
	}
}
