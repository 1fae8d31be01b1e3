apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2026-12-25T08:50:40Z'
involvedObject:
  apiVersion: machine.openshift.io/v1beta1
  kind: Machine
  name: datastore-full-x5fx8
  namespace: openshift-machine-api
  resourceVersion: '575'
  uid: 4128bbd0-0a2b-46d2-ab6c-9ee49bf2918e
kind: Event
lastTimestamp: '2026-12-25T08:50:40Z'
message: Created Machine datastore-full-x5fx8
metadata:
  creationTimestamp: '2026-12-25T08:50:40Z'
  name: datastore-full-x5fx8.18f4730a9ba616f8
  namespace: openshift-machine-api
  uid: 1189a52d-10aa-48a6-b5fd-2964d78c2af2
reason: Create
reportingComponent: vspherecontroller
reportingInstance: ''
source:
  component: vspherecontroller
type: Normal
---
apiVersion: v1
count: 14
eventTime: null
firstTimestamp: '2026-12-25T08:50:45Z'
involvedObject:
  apiVersion: machine.openshift.io/v1beta1
  kind: Machine
  name: datastore-full-x5fx8
  namespace: openshift-machine-api
  resourceVersion: '622'
  uid: 4128bbd0-0a2b-46d2-ab6c-9ee49bf2918e
kind: Event
lastTimestamp: '2026-12-25T08:52:06Z'
message: 'datastore-full-x5fx8: reconciler failed to Create machine: Insufficient disk space on datastore ''LocalDS_0''.'
metadata:
  creationTimestamp: '2026-12-25T08:50:45Z'
  name: datastore-full-x5fx8.18f4730bb83af478
  namespace: openshift-machine-api
  uid: 4e7deae6-44d8-40ae-bd1d-97a2f57631bc
reason: FailedCreate
reportingComponent: vspherecontroller
reportingInstance: ''
source:
  component: vspherecontroller
type: Warning
---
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
  creationTimestamp: '2026-12-25T08:50:30Z'
  finalizers:
  - machine.machine.openshift.io
  generateName: datastore-full-
  generation: 1
  labels:
    machine.openshift.io/cluster-api-cluster: cedar-k4x9z
    machine.openshift.io/cluster-api-machine-role: worker
    machine.openshift.io/cluster-api-machine-type: worker
    machine.openshift.io/cluster-api-machineset: datastore-full
    rig.machinedoctor.io/pool: datastore-full
  name: datastore-full-x5fx8
  namespace: openshift-machine-api
  ownerReferences:
  - apiVersion: machine.openshift.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: MachineSet
    name: datastore-full
    uid: 66b01ff4-b0ad-4656-9b22-52224796d426
  uid: 4128bbd0-0a2b-46d2-ab6c-9ee49bf2918e
spec:
  lifecycleHooks: {}
  metadata: {}
  providerSpec:
    value:
      apiVersion: machine.openshift.io/v1beta1
      credentialsSecret:
        name: datastore-full-credentials
      diskGiB: 120
      kind: VSphereMachineProviderSpec
      memoryMiB: 16384
      network:
        devices:
        - networkName: DC0_DVPG0
      numCPUs: 4
      template: DC0_C0_RP0_VM0
      userDataSecret:
        name: datastore-full-user-data
      workspace:
        datacenter: DC0
        datastore: /DC0/datastore/LocalDS_0
        folder: /DC0/vm
        resourcePool: /DC0/host/DC0_C0/Resources
        server: 127.0.1.9
status:
  conditions:
  - lastTransitionTime: '2026-12-25T08:50:36Z'
    status: 'True'
    type: Drainable
  - lastTransitionTime: '2026-12-25T08:50:36Z'
    message: Instance has not been created
    reason: InstanceNotCreated
    severity: Warning
    status: 'False'
    type: InstanceExists
  - lastTransitionTime: '2026-12-25T08:50:36Z'
    status: 'True'
    type: Terminable
  lastUpdated: '2026-12-25T08:50:36Z'
  phase: Provisioning
  providerStatus:
    conditions:
    - lastTransitionTime: '2026-12-25T08:50:45Z'
      message: Insufficient disk space on datastore 'LocalDS_0'.
      reason: MachineCreationSucceeded
      status: 'False'
      type: MachineCreation
    taskRef: task-30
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
    rig.machinedoctor.io/pool: datastore-full
  name: datastore-full
  namespace: openshift-machine-api
  uid: 66b01ff4-b0ad-4656-9b22-52224796d426
spec:
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: cedar-k4x9z
      machine.openshift.io/cluster-api-machineset: datastore-full
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: cedar-k4x9z
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: datastore-full
        rig.machinedoctor.io/pool: datastore-full
    spec:
      providerSpec:
        value:
          apiVersion: machine.openshift.io/v1beta1
          credentialsSecret:
            name: datastore-full-credentials
          diskGiB: 120
          kind: VSphereMachineProviderSpec
          memoryMiB: 16384
          network:
            devices:
            - networkName: DC0_DVPG0
          numCPUs: 4
          template: DC0_C0_RP0_VM0
          userDataSecret:
            name: datastore-full-user-data
          workspace:
            datacenter: DC0
            datastore: /DC0/datastore/LocalDS_0
            folder: /DC0/vm
            resourcePool: /DC0/host/DC0_C0/Resources
            server: 127.0.1.9
status:
  fullyLabeledReplicas: 1
  observedGeneration: 1
  replicas: 1
