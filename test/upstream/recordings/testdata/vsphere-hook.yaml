apiVersion: v1
kind: Node
metadata:
  annotations:
    machine.openshift.io/machine: openshift-machine-api/hook-25mgk
  creationTimestamp: '2026-12-25T08:50:54Z'
  labels:
    kubernetes.io/hostname: hook-25mgk
  name: hook-25mgk
  uid: 45971f38-aee8-4ecf-b893-ebe559dad287
spec:
  providerID: vsphere://99b5be16-6bc9-51af-be52-a8f18f2aac53
status:
  addresses:
  - address: 198.18.17.1
    type: InternalIP
  - address: hook-25mgk
    type: Hostname
  conditions:
  - lastHeartbeatTime: '2026-12-25T08:50:55Z'
    lastTransitionTime: '2026-12-25T08:50:55Z'
    message: kubelet is posting ready status
    reason: KubeletReady
    status: 'True'
    type: Ready
  - lastHeartbeatTime: '2026-12-25T08:50:55Z'
    lastTransitionTime: '2026-12-25T08:50:55Z'
    status: 'False'
    type: MemoryPressure
  - lastHeartbeatTime: '2026-12-25T08:50:55Z'
    lastTransitionTime: '2026-12-25T08:50:55Z'
    status: 'False'
    type: DiskPressure
  - lastHeartbeatTime: '2026-12-25T08:50:55Z'
    lastTransitionTime: '2026-12-25T08:50:55Z'
    status: 'False'
    type: PIDPressure
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: amd64
    bootID: ''
    containerRuntimeVersion: ''
    kernelVersion: ''
    kubeProxyVersion: ''
    kubeletVersion: v1.34.2
    machineID: ''
    operatingSystem: linux
    osImage: ''
    systemUUID: ''
---
apiVersion: v1
kind: Node
metadata:
  annotations:
    machine.openshift.io/machine: openshift-machine-api/hook-6l9tq
  creationTimestamp: '2026-12-25T08:51:16Z'
  labels:
    kubernetes.io/hostname: hook-6l9tq
  name: hook-6l9tq
  uid: 35ab1530-4e76-4d86-bf9c-743ab2c560c1
spec:
  providerID: vsphere://6b27bdc4-42d3-5254-8c2e-a2c89869abd8
status:
  addresses:
  - address: 198.18.17.2
    type: InternalIP
  - address: hook-6l9tq
    type: Hostname
  conditions:
  - lastHeartbeatTime: '2026-12-25T08:51:16Z'
    lastTransitionTime: '2026-12-25T08:51:16Z'
    message: kubelet is posting ready status
    reason: KubeletReady
    status: 'True'
    type: Ready
  - lastHeartbeatTime: '2026-12-25T08:51:16Z'
    lastTransitionTime: '2026-12-25T08:51:16Z'
    status: 'False'
    type: MemoryPressure
  - lastHeartbeatTime: '2026-12-25T08:51:16Z'
    lastTransitionTime: '2026-12-25T08:51:16Z'
    status: 'False'
    type: DiskPressure
  - lastHeartbeatTime: '2026-12-25T08:51:16Z'
    lastTransitionTime: '2026-12-25T08:51:16Z'
    status: 'False'
    type: PIDPressure
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: amd64
    bootID: ''
    containerRuntimeVersion: ''
    kernelVersion: ''
    kubeProxyVersion: ''
    kubeletVersion: v1.34.2
    machineID: ''
    operatingSystem: linux
    osImage: ''
    systemUUID: ''
---
apiVersion: v1
count: 2
eventTime: null
firstTimestamp: '2026-12-25T08:50:46Z'
involvedObject:
  apiVersion: machine.openshift.io/v1beta1
  kind: Machine
  name: hook-25mgk
  namespace: openshift-machine-api
  resourceVersion: '632'
  uid: e16d2052-6119-4561-a845-e7319952dd9e
kind: Event
lastTimestamp: '2026-12-25T08:50:50Z'
message: Created Machine hook-25mgk
metadata:
  creationTimestamp: '2026-12-25T08:50:46Z'
  name: hook-25mgk.18f4730c0d4bcc24
  namespace: openshift-machine-api
  uid: 505b9ef9-6457-4d97-a80f-1891705671e5
reason: Create
reportingComponent: vspherecontroller
reportingInstance: ''
source:
  component: vspherecontroller
type: Normal
---
apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2026-12-25T08:51:25Z'
involvedObject:
  apiVersion: machine.openshift.io/v1beta1
  kind: Machine
  name: hook-25mgk
  namespace: openshift-machine-api
  resourceVersion: '1121'
  uid: e16d2052-6119-4561-a845-e7319952dd9e
kind: Event
lastTimestamp: '2026-12-25T08:51:25Z'
message: Drain blocked by pre-drain hook
metadata:
  creationTimestamp: '2026-12-25T08:51:25Z'
  name: hook-25mgk.18f4731511ea1246
  namespace: openshift-machine-api
  uid: 0678eb77-1a52-40e7-b529-d584f8c91956
reason: DrainBlocked
reportingComponent: machine-drain-controller
reportingInstance: ''
source:
  component: machine-drain-controller
type: Normal
---
apiVersion: v1
count: 2
eventTime: null
firstTimestamp: '2026-12-25T08:51:10Z'
involvedObject:
  apiVersion: machine.openshift.io/v1beta1
  kind: Machine
  name: hook-6l9tq
  namespace: openshift-machine-api
  resourceVersion: '1130'
  uid: 413a264f-d450-43c9-9775-eb3f18064482
kind: Event
lastTimestamp: '2026-12-25T08:51:13Z'
message: Created Machine hook-6l9tq
metadata:
  creationTimestamp: '2026-12-25T08:51:10Z'
  name: hook-6l9tq.18f47311a23f4fc1
  namespace: openshift-machine-api
  uid: 1c5046bd-ac52-48d1-91bf-36289fd6a7dc
reason: Create
reportingComponent: vspherecontroller
reportingInstance: ''
source:
  component: vspherecontroller
type: Normal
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
  annotations:
    machine.openshift.io/instance-state: poweredOn
  creationTimestamp: '2026-12-25T08:50:32Z'
  deletionGracePeriodSeconds: 0
  deletionTimestamp: '2026-12-25T08:51:03Z'
  finalizers:
  - machine.machine.openshift.io
  generateName: hook-
  generation: 4
  labels:
    machine.openshift.io/cluster-api-cluster: cedar-k4x9z
    machine.openshift.io/cluster-api-machine-role: worker
    machine.openshift.io/cluster-api-machine-type: worker
    machine.openshift.io/cluster-api-machineset: hook
    machine.openshift.io/region: ''
    machine.openshift.io/zone: ''
    rig.machinedoctor.io/pool: hook
  name: hook-25mgk
  namespace: openshift-machine-api
  ownerReferences:
  - apiVersion: machine.openshift.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: MachineSet
    name: hook
    uid: 1144b536-7d65-45df-ad7b-aa1542a56397
  uid: e16d2052-6119-4561-a845-e7319952dd9e
spec:
  lifecycleHooks:
    preDrain:
    - name: MigrateVolumes
      owner: storage-operator
  metadata: {}
  providerID: vsphere://99b5be16-6bc9-51af-be52-a8f18f2aac53
  providerSpec:
    value:
      apiVersion: machine.openshift.io/v1beta1
      credentialsSecret:
        name: hook-credentials
      diskGiB: 120
      kind: VSphereMachineProviderSpec
      memoryMiB: 16384
      network:
        devices:
        - networkName: DC0_DVPG0
      numCPUs: 4
      template: DC0_C0_RP0_VM0
      userDataSecret:
        name: hook-user-data
      workspace:
        datacenter: DC0
        datastore: /DC0/datastore/LocalDS_0
        folder: /DC0/vm
        resourcePool: /DC0/host/DC0_C0/Resources
        server: 127.0.1.17
status:
  addresses:
  - address: 198.18.17.1
    type: InternalIP
  - address: hook-25mgk
    type: InternalDNS
  conditions:
  - lastTransitionTime: '2026-12-25T08:51:06Z'
    message: 'Drain operation currently blocked by: [{Name:MigrateVolumes Owner:storage-operator}]'
    reason: HookPresent
    severity: Warning
    status: 'False'
    type: Drainable
  - lastTransitionTime: '2026-12-25T08:50:56Z'
    status: 'True'
    type: InstanceExists
  - lastTransitionTime: '2026-12-25T08:50:41Z'
    status: 'True'
    type: Terminable
  lastUpdated: '2026-12-25T08:51:06Z'
  nodeRef:
    kind: Node
    name: hook-25mgk
    uid: 45971f38-aee8-4ecf-b893-ebe559dad287
  phase: Deleting
  providerStatus:
    conditions:
    - lastTransitionTime: '2026-12-25T08:50:46Z'
      message: Machine successfully created
      reason: MachineCreationSucceeded
      status: 'True'
      type: MachineCreation
    instanceId: 99b5be16-6bc9-51af-be52-a8f18f2aac53
    instanceState: poweredOn
    taskRef: task-33
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  annotations:
    machine.openshift.io/instance-state: poweredOn
  creationTimestamp: '2026-12-25T08:51:03Z'
  finalizers:
  - machine.machine.openshift.io
  generateName: hook-
  generation: 2
  labels:
    machine.openshift.io/cluster-api-cluster: cedar-k4x9z
    machine.openshift.io/cluster-api-machine-role: worker
    machine.openshift.io/cluster-api-machine-type: worker
    machine.openshift.io/cluster-api-machineset: hook
    machine.openshift.io/region: ''
    machine.openshift.io/zone: ''
    rig.machinedoctor.io/pool: hook
  name: hook-6l9tq
  namespace: openshift-machine-api
  ownerReferences:
  - apiVersion: machine.openshift.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: MachineSet
    name: hook
    uid: 1144b536-7d65-45df-ad7b-aa1542a56397
  uid: 413a264f-d450-43c9-9775-eb3f18064482
spec:
  lifecycleHooks: {}
  metadata: {}
  providerID: vsphere://6b27bdc4-42d3-5254-8c2e-a2c89869abd8
  providerSpec:
    value:
      apiVersion: machine.openshift.io/v1beta1
      credentialsSecret:
        name: hook-credentials
      diskGiB: 120
      kind: VSphereMachineProviderSpec
      memoryMiB: 16384
      network:
        devices:
        - networkName: DC0_DVPG0
      numCPUs: 4
      template: DC0_C0_RP0_VM0
      userDataSecret:
        name: hook-user-data
      workspace:
        datacenter: DC0
        datastore: /DC0/datastore/LocalDS_0
        folder: /DC0/vm
        resourcePool: /DC0/host/DC0_C0/Resources
        server: 127.0.1.17
status:
  addresses:
  - address: 198.18.17.2
    type: InternalIP
  - address: hook-6l9tq
    type: InternalDNS
  conditions:
  - lastTransitionTime: '2026-12-25T08:51:08Z'
    status: 'True'
    type: Drainable
  - lastTransitionTime: '2026-12-25T08:51:16Z'
    status: 'True'
    type: InstanceExists
  - lastTransitionTime: '2026-12-25T08:51:08Z'
    status: 'True'
    type: Terminable
  lastUpdated: '2026-12-25T08:51:21Z'
  nodeRef:
    kind: Node
    name: hook-6l9tq
    uid: 35ab1530-4e76-4d86-bf9c-743ab2c560c1
  phase: Running
  providerStatus:
    conditions:
    - lastTransitionTime: '2026-12-25T08:51:10Z'
      message: Machine successfully created
      reason: MachineCreationSucceeded
      status: 'True'
      type: MachineCreation
    instanceId: 6b27bdc4-42d3-5254-8c2e-a2c89869abd8
    instanceState: poweredOn
    taskRef: task-38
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
    rig.machinedoctor.io/pool: hook
  name: hook
  namespace: openshift-machine-api
  uid: 1144b536-7d65-45df-ad7b-aa1542a56397
spec:
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: cedar-k4x9z
      machine.openshift.io/cluster-api-machineset: hook
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: cedar-k4x9z
        machine.openshift.io/cluster-api-machine-role: worker
        machine.openshift.io/cluster-api-machine-type: worker
        machine.openshift.io/cluster-api-machineset: hook
        rig.machinedoctor.io/pool: hook
    spec:
      providerSpec:
        value:
          apiVersion: machine.openshift.io/v1beta1
          credentialsSecret:
            name: hook-credentials
          diskGiB: 120
          kind: VSphereMachineProviderSpec
          memoryMiB: 16384
          network:
            devices:
            - networkName: DC0_DVPG0
          numCPUs: 4
          template: DC0_C0_RP0_VM0
          userDataSecret:
            name: hook-user-data
          workspace:
            datacenter: DC0
            datastore: /DC0/datastore/LocalDS_0
            folder: /DC0/vm
            resourcePool: /DC0/host/DC0_C0/Resources
            server: 127.0.1.17
status:
  availableReplicas: 1
  fullyLabeledReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
---
apiVersion: diagnosis.machinedoctor.io/v1alpha1
kind: MachineDiagnosis
metadata:
  creationTimestamp: '2026-12-25T08:50:32Z'
  generation: 1
  labels:
    diagnosis.machinedoctor.io/cluster: cedar-k4x9z
    diagnosis.machinedoctor.io/cluster-namespace: openshift-machine-api
    diagnosis.machinedoctor.io/pool: hook
  name: machine-hook-25mgk
  namespace: openshift-machine-api
  ownerReferences:
  - apiVersion: machine.openshift.io/v1beta1
    kind: Machine
    name: hook-25mgk
    uid: e16d2052-6119-4561-a845-e7319952dd9e
  uid: 2b2804dc-2f38-47fc-81e1-b1203518f49f
spec:
  subject:
    apiGroup: machine.openshift.io
    kind: Machine
    name: hook-25mgk
status:
  area: Platform
  cause: LifecycleHookBlocking
  conditions:
  - lastTransitionTime: '2026-12-25T08:51:03Z'
    message: The pre-drain hook MigrateVolumes, owned by storage-operator, holds the deletion.
    reason: LifecycleHookBlocking
    status: 'False'
    type: Healthy
  - lastTransitionTime: '2026-12-25T08:51:03Z'
    message: The pre-drain hook MigrateVolumes, owned by storage-operator, holds the deletion.
    reason: LifecycleHookBlocking
    status: 'True'
    type: Stuck
  - lastTransitionTime: '2026-12-25T08:50:32Z'
    message: ''
    reason: LifecycleHookBlocking
    status: 'False'
    type: Degraded
  - lastTransitionTime: '2026-12-25T08:50:32Z'
    message: ''
    reason: AllRead
    status: 'True'
    type: EvidenceComplete
  - lastTransitionTime: '2026-12-25T08:50:56Z'
    message: ''
    reason: Reached
    status: 'True'
    type: Provisioned
  - lastTransitionTime: '2026-12-25T08:50:56Z'
    message: ''
    reason: Reached
    status: 'True'
    type: Ignited
  - lastTransitionTime: '2026-12-25T08:50:54Z'
    message: ''
    reason: Reached
    status: 'True'
    type: Joined
  - lastTransitionTime: '2026-12-25T08:50:55Z'
    message: ''
    reason: Reached
    status: 'True'
    type: NodeReady
  - lastTransitionTime: '2026-12-25T08:51:03Z'
    message: ''
    reason: LifecycleHookBlocking
    status: 'False'
    type: Drained
  - lastTransitionTime: '2026-12-25T08:51:03Z'
    message: ''
    reason: Waiting
    status: 'False'
    type: Terminated
  findings:
  - cause: LifecycleHookBlocking
    confidence: High
    evidence:
    - excerpt: pre-drain hook MigrateVolumes, owner storage-operator
      source: Machine hook-25mgk, spec.lifecycleHooks
    message: The pre-drain hook MigrateVolumes, owned by storage-operator, holds the deletion.
    remediation:
    - description: Check that the hook's owner, storage-operator, runs, and what it waits for.
    - command: oc patch machine.machine.openshift.io/hook-25mgk -n openshift-machine-api --type=json -p '[{"op":"test","path":"/spec/lifecycleHooks/preDrain/0/name","value":"MigrateVolumes"},{"op":"remove","path":"/spec/lifecycleHooks/preDrain/0"}]'
      description: If its work is done or no longer wanted, remove the hook.
      risk: The deletion goes on without whatever the hook's owner had to do, such as a backup.
    rule: HookNotReleased
    severity: Critical
    since: '2026-12-25T08:51:03Z'
  since: '2026-12-25T08:51:03Z'
  state: Stuck
  subjectUID: e16d2052-6119-4561-a845-e7319952dd9e
  summary: The pre-drain hook MigrateVolumes, owned by storage-operator, holds the deletion.
---
apiVersion: diagnosis.machinedoctor.io/v1alpha1
kind: MachineDiagnosis
metadata:
  creationTimestamp: '2026-12-25T08:51:03Z'
  generation: 1
  labels:
    diagnosis.machinedoctor.io/cluster: cedar-k4x9z
    diagnosis.machinedoctor.io/cluster-namespace: openshift-machine-api
    diagnosis.machinedoctor.io/pool: hook
  name: machine-hook-6l9tq
  namespace: openshift-machine-api
  ownerReferences:
  - apiVersion: machine.openshift.io/v1beta1
    kind: Machine
    name: hook-6l9tq
    uid: 413a264f-d450-43c9-9775-eb3f18064482
  uid: 565781f5-307d-49f9-a499-b27191aea1f0
spec:
  subject:
    apiGroup: machine.openshift.io
    kind: Machine
    name: hook-6l9tq
status:
  conditions:
  - lastTransitionTime: '2026-12-25T08:51:16Z'
    message: Node hook-6l9tq is Ready.
    reason: Healthy
    status: 'True'
    type: Healthy
  - lastTransitionTime: '2026-12-25T08:51:03Z'
    message: ''
    reason: Healthy
    status: 'False'
    type: Stuck
  - lastTransitionTime: '2026-12-25T08:51:03Z'
    message: ''
    reason: Healthy
    status: 'False'
    type: Degraded
  - lastTransitionTime: '2026-12-25T08:51:03Z'
    message: ''
    reason: AllRead
    status: 'True'
    type: EvidenceComplete
  - lastTransitionTime: '2026-12-25T08:51:16Z'
    message: ''
    reason: Reached
    status: 'True'
    type: Provisioned
  - lastTransitionTime: '2026-12-25T08:51:16Z'
    message: ''
    reason: Reached
    status: 'True'
    type: Ignited
  - lastTransitionTime: '2026-12-25T08:51:16Z'
    message: ''
    reason: Reached
    status: 'True'
    type: Joined
  - lastTransitionTime: '2026-12-25T08:51:16Z'
    message: ''
    reason: Reached
    status: 'True'
    type: NodeReady
  since: '2026-12-25T08:51:16Z'
  state: Healthy
  subjectUID: 413a264f-d450-43c9-9775-eb3f18064482
  summary: Node hook-6l9tq is Ready.
---
apiVersion: diagnosis.machinedoctor.io/v1alpha1
kind: MachineDiagnosis
metadata:
  creationTimestamp: '2026-12-25T08:50:28Z'
  generation: 1
  labels:
    diagnosis.machinedoctor.io/cluster: cedar-k4x9z
    diagnosis.machinedoctor.io/cluster-namespace: openshift-machine-api
    diagnosis.machinedoctor.io/pool: hook
  name: machineset-hook
  namespace: openshift-machine-api
  ownerReferences:
  - apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    name: hook
    uid: 1144b536-7d65-45df-ad7b-aa1542a56397
  uid: 05deabd4-3774-4cc2-b33c-85b946954f6c
spec:
  subject:
    apiGroup: machine.openshift.io
    kind: MachineSet
    name: hook
status:
  area: Platform
  cause: LifecycleHookBlocking
  conditions:
  - lastTransitionTime: '2026-12-25T08:51:03Z'
    message: '1 of 2 machines: the pre-drain hook MigrateVolumes, owned by storage-operator, holds the deletion.'
    reason: LifecycleHookBlocking
    status: 'False'
    type: Healthy
  - lastTransitionTime: '2026-12-25T08:51:03Z'
    message: '1 of 2 machines: the pre-drain hook MigrateVolumes, owned by storage-operator, holds the deletion.'
    reason: LifecycleHookBlocking
    status: 'True'
    type: Stuck
  - lastTransitionTime: '2026-12-25T08:50:27Z'
    message: ''
    reason: LifecycleHookBlocking
    status: 'False'
    type: Degraded
  - lastTransitionTime: '2026-12-25T08:50:27Z'
    message: ''
    reason: AllRead
    status: 'True'
    type: EvidenceComplete
  findings:
  - cause: LifecycleHookBlocking
    confidence: High
    evidence:
    - excerpt: hook-25mgk
      source: Diagnoses of its machines
    - excerpt: pre-drain hook MigrateVolumes, owner storage-operator
      source: Machine hook-25mgk, spec.lifecycleHooks
    message: '1 of 2 machines: the pre-drain hook MigrateVolumes, owned by storage-operator, holds the deletion.'
    remediation:
    - description: Check that the hook's owner, storage-operator, runs, and what it waits for.
    - command: oc patch machine.machine.openshift.io/hook-25mgk -n openshift-machine-api --type=json -p '[{"op":"test","path":"/spec/lifecycleHooks/preDrain/0/name","value":"MigrateVolumes"},{"op":"remove","path":"/spec/lifecycleHooks/preDrain/0"}]'
      description: If its work is done or no longer wanted, remove the hook.
      risk: The deletion goes on without whatever the hook's owner had to do, such as a backup.
    rule: ChildrenInTrouble
    severity: Critical
    since: '2026-12-25T08:51:03Z'
  since: '2026-12-25T08:51:03Z'
  state: Stuck
  subjectUID: 1144b536-7d65-45df-ad7b-aa1542a56397
  summary: '1 of 2 machines: the pre-drain hook MigrateVolumes, owned by storage-operator, holds the deletion.'
