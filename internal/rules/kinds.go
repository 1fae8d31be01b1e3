package rules

import (
	"github.com/machine-doctor/machine-doctor/internal/model"
)

// MayBeSubject reports whether objects of this kind can have a diagnosis.
func MayBeSubject(ref model.Ref) bool { return Depth(ref) >= 0 }

// Depth orders kinds so that each comes after those that it rolls up. It is -1 for a kind that is only evidence.
func Depth(ref model.Ref) int {
	switch ref.Group + "/" + ref.Kind {
	case model.MachineAPIGroup + "/" + model.KindMachine, model.ClusterAPIGroup + "/" + model.KindMachine:
		return 0
	case model.MachineAPIGroup + "/" + model.KindMachineSet, model.ClusterAPIGroup + "/" + model.KindMachineSet,
		model.MachineAPIGroup + "/" + model.KindControlPlaneMachineSet, model.ControlPlaneGroup + "/" + model.KindKubeadmControlPlane:
		return 1
	case model.ClusterAPIGroup + "/" + model.KindMachineDeployment:
		return 2
	case model.HyperShiftGroup + "/" + model.KindNodePool:
		return 3
	case model.HyperShiftGroup + "/" + model.KindHostedCluster:
		return 4
	}
	if model.IsInfraMachine(ref) {
		return 0
	}
	return -1
}
