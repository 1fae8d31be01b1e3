apiVersion: diagnosis.machinedoctor.io/v1alpha1
kind: DiagnosisPolicy
metadata:
  creationTimestamp: '2026-12-25T08:50:26Z'
  generation: 1
  name: cluster
  uid: 133b1473-d9f2-4fac-a1b7-db5f31dc4ee4
spec:
  deadlines:
  - stages:
      Drain: 50s
      Error: 20s
      Hook: 50s
      Join: 60s
      NodeReady: 50s
      Reconcile: 50s
      TransientError: 50s
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  creationTimestamp: '2026-12-25T08:50:27Z'
  finalizers:
  - machine.machine.openshift.io
  generateName: no-credentials-
  generation: 1
  labels:
    machine.openshift.io/cluster-api-cluster: cedar-k4x9z
    machine.openshift.io/cluster-api-machine-role: worker
    machine.openshift.io/cluster-api-machine-type: worker
    machine.openshift.io/cluster-api-machineset: no-credentials
    rig.machinedoctor.io/pool: no-credentials
  name: no-credentials-jmkq9
  namespace: openshift-machine-api
  ownerReferences:
  - apiVersion: machine.openshift.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: MachineSet
    name: no-credentials
    uid: 2c2e354e-8b5b-4de7-b580-74f620fc0b0d
  uid: 0ee8e312-b07d-47eb-916a-8f6a8c13e3cb
spec:
  lifecycleHooks: {}
  metadata: {}
  providerSpec:
    value:
      apiVersion: machine.openshift.io/v1beta1
      credentialsSecret:
        name: no-credentials-credentials
      diskGiB: 120
      kind: VSphereMachineProviderSpec
      memoryMiB: 16384
      network:
        devices:
        - networkName: DC0_DVPG0
      numCPUs: 4
      template: DC0_C0_RP0_VM0
      userDataSecret:
        name: no-credentials-user-data
      workspace:
        datacenter: DC0
        datastore: /DC0/datastore/LocalDS_0
        folder: /DC0/vm
        resourcePool: /DC0/host/DC0_C0/Resources
        server: 127.0.1.2
status:
  conditions:
  - lastTransitionTime: '2026-12-25T08:50:27Z'
    status: 'True'
    type: Drainable
  - lastTransitionTime: '2026-12-25T08:50:27Z'
    message: 'Failed to check if machine exists: no-credentials-jmkq9: failed to create scope for machine: no-credentials-jmkq9: error getting credentials: credentials secret openshift-machine-api/no-credentials-credentials
      not found: Secret "no-credentials-credentials" not found'
    reason: ErrorCheckingProvider
    status: Unknown
    type: InstanceExists
  - lastTransitionTime: '2026-12-25T08:50:27Z'
    status: 'True'
    type: Terminable
  lastUpdated: '2026-12-25T08:50:27Z'
  phase: ''
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  annotations:
    machine.openshift.io/memoryMb: '16384'
    machine.openshift.io/vCPU: '4'
  creationTimestamp: '2026-12-25T08:50:27Z'
  generation: 1
  labels:
    machine.openshift.io/cluster-api-cluster: cedar-k4x9z
    rig.machinedoctor.io/pool: no-credentials
  name: no-credentials
  namespace: openshift-machine-api
  uid: 2c2e354e-8b5b-4de7-b580-74f620fc0b0d
spec:
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: cedar-k4x9z
      machine.openshift.io/cluster-api-machineset: no-credentials
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: cedar-k4x9z
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: no-credentials
        rig.machinedoctor.io/pool: no-credentials
    spec:
      providerSpec:
        value:
          apiVersion: machine.openshift.io/v1beta1
          credentialsSecret:
            name: no-credentials-credentials
          diskGiB: 120
          kind: VSphereMachineProviderSpec
          memoryMiB: 16384
          network:
            devices:
            - networkName: DC0_DVPG0
          numCPUs: 4
          template: DC0_C0_RP0_VM0
          userDataSecret:
            name: no-credentials-user-data
          workspace:
            datacenter: DC0
            datastore: /DC0/datastore/LocalDS_0
            folder: /DC0/vm
            resourcePool: /DC0/host/DC0_C0/Resources
            server: 127.0.1.2
status:
  fullyLabeledReplicas: 1
  observedGeneration: 1
  replicas: 1
