package model

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Condition is a status condition of any API. The zero value is a condition that is absent.
type Condition struct {
	Type    string
	Status  metav1.ConditionStatus
	Reason  string
	Message string
	// Severity is Error, Warning or Info on the older kind of Cluster API condition.
	Severity string
	Since    time.Time
}

// True reports whether the condition is present and True.
func (c Condition) True() bool { return c.Status == metav1.ConditionTrue }

// False reports whether the condition is present and False.
func (c Condition) False() bool { return c.Status == metav1.ConditionFalse }

// Unmet reports whether the condition is present and False or Unknown.
func (c Condition) Unmet() bool { return c.Status != "" && !c.True() }

// TrueSince is when the condition turned True, or zero.
func (c Condition) TrueSince() time.Time {
	if c.True() {
		return c.Since
	}
	return time.Time{}
}

// Text is the reason and the message.
func (c Condition) Text() string {
	if c.Reason == "" || c.Message == "" {
		return c.Reason + c.Message
	}
	return c.Reason + ": " + c.Message
}

// Conditions are the conditions of one object. Where an API has two generations of them, the newer come first.
type Conditions []Condition

// Get returns the first of the given types that is present.
func (cs Conditions) Get(types ...string) Condition {
	for _, wanted := range types {
		for _, c := range cs {
			if c.Type == wanted {
				return c
			}
		}
	}
	return Condition{}
}

// ConditionsOf returns the conditions of a subject. Other objects have none.
func ConditionsOf(object Object) Conditions {
	switch o := object.(type) {
	case *Machine:
		return o.Conditions
	case *Pool:
		return o.Conditions
	case *HostedCluster:
		return o.Conditions
	case *ProviderObject:
		return o.Conditions
	}
	return nil
}
