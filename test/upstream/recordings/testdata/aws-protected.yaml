apiVersion: v1
kind: Node
metadata:
  annotations:
    cluster.x-k8s.io/annotations-from-machine: ''
    cluster.x-k8s.io/cluster-name: protected
    cluster.x-k8s.io/cluster-namespace: fleet
    cluster.x-k8s.io/labels-from-machine: ''
    cluster.x-k8s.io/machine: protected-xm8sm-br92b
    cluster.x-k8s.io/owner-kind: MachineSet
    cluster.x-k8s.io/owner-name: protected-xm8sm
  creationTimestamp: '2026-12-25T08:31:16Z'
  labels:
    kubernetes.io/hostname: ip-10-0-1-11.us-east-2.compute.internal
  name: ip-10-0-1-11.us-east-2.compute.internal
  uid: 13dcd0d2-35c9-4d93-b555-428a9adc0650
spec:
  providerID: aws:///us-east-2a/i-0bd4e4dae83329e12
  taints:
  - effect: NoSchedule
    key: node.kubernetes.io/unschedulable
    timeAdded: '2026-12-25T08:31:19Z'
  unschedulable: true
status:
  addresses:
  - address: 10.0.1.11
    type: InternalIP
  - address: ip-10-0-1-11.us-east-2.compute.internal
    type: Hostname
  conditions:
  - lastHeartbeatTime: '2026-12-25T08:31:16Z'
    lastTransitionTime: '2026-12-25T08:31:16Z'
    message: kubelet is posting ready status
    reason: KubeletReady
    status: 'True'
    type: Ready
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
count: 1
eventTime: null
firstTimestamp: '2026-12-25T08:31:10Z'
involvedObject:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
  kind: AWSMachine
  name: protected-xm8sm-br92b
  namespace: fleet
  resourceVersion: '1441'
  uid: aeae3f94-ba75-4cad-b6a9-c8d0e6ff409e
kind: Event
lastTimestamp: '2026-12-25T08:31:10Z'
message: Created new node instance with id "i-0bd4e4dae83329e12"
metadata:
  creationTimestamp: '2026-12-25T08:31:10Z'
  name: protected-xm8sm-br92b.18f471fa0da1d700
  namespace: fleet
  uid: 05a47294-3225-4db4-88f2-b9cfa17c838f
reason: SuccessfulCreate
reportingComponent: aws-controller
reportingInstance: ''
source:
  component: aws-controller
type: Normal
---
apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2026-12-25T08:31:17Z'
involvedObject:
  apiVersion: cluster.x-k8s.io/v1beta2
  kind: Machine
  name: protected-xm8sm-br92b
  namespace: fleet
  resourceVersion: '1882'
  uid: 5a1a475c-ea5f-4e97-ad83-db9a06fef473
kind: Event
lastTimestamp: '2026-12-25T08:31:17Z'
message: ip-10-0-1-11.us-east-2.compute.internal
metadata:
  creationTimestamp: '2026-12-25T08:31:17Z'
  name: protected-xm8sm-br92b.18f471fbe7ce8cb5
  namespace: fleet
  uid: 610cd6d0-e777-4f30-b3c1-4397c74d70eb
reason: SuccessfulSetNodeRef
reportingComponent: machine-controller
reportingInstance: ''
source:
  component: machine-controller
type: Normal
---
apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2026-12-25T08:31:19Z'
involvedObject:
  apiVersion: cluster.x-k8s.io/v1beta2
  kind: Machine
  name: protected-xm8sm-br92b
  namespace: fleet
  resourceVersion: '2491'
  uid: 5a1a475c-ea5f-4e97-ad83-db9a06fef473
kind: Event
lastTimestamp: '2026-12-25T08:31:19Z'
message: success draining Machine's node "ip-10-0-1-11.us-east-2.compute.internal"
metadata:
  creationTimestamp: '2026-12-25T08:31:19Z'
  name: protected-xm8sm-br92b.18f471fc29374a36
  namespace: fleet
  uid: 18690917-9650-43a4-b929-8f7369e15906
reason: SuccessfulDrainNode
reportingComponent: machine-controller
reportingInstance: ''
source:
  component: machine-controller
type: Normal
---
apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2026-12-25T08:31:19Z'
involvedObject:
  apiVersion: cluster.x-k8s.io/v1beta2
  kind: Machine
  name: protected-xm8sm-br92b
  namespace: fleet
  resourceVersion: '2491'
  uid: 5a1a475c-ea5f-4e97-ad83-db9a06fef473
kind: Event
lastTimestamp: '2026-12-25T08:31:19Z'
message: success waiting for node volumes detaching Machine's node "ip-10-0-1-11.us-east-2.compute.internal"
metadata:
  creationTimestamp: '2026-12-25T08:31:19Z'
  name: protected-xm8sm-br92b.18f471fc2b7a13df
  namespace: fleet
  uid: e0c14655-0067-4509-ab5d-909c9d43d25c
reason: NodeVolumesDetached
reportingComponent: machine-controller
reportingInstance: ''
source:
  component: machine-controller
type: Normal
---
apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2026-12-25T08:31:19Z'
involvedObject:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
  kind: AWSMachine
  name: protected-xm8sm-br92b
  namespace: fleet
  resourceVersion: '2584'
  uid: aeae3f94-ba75-4cad-b6a9-c8d0e6ff409e
kind: Event
lastTimestamp: '2026-12-25T08:31:19Z'
message: 'Failed to terminate instance "i-0bd4e4dae83329e12": failed to terminate instance with id "i-0bd4e4dae83329e12": operation error EC2: TerminateInstances, https response error StatusCode: 400, RequestID:
  317e8596-3866-cb83-e461-cbcfc4a7fa4b, api error OperationNotPermitted: The instance ''i-0bd4e4dae83329e12'' may not be terminated. Modify its ''disableApiTermination'' instance attribute and try again.'
metadata:
  creationTimestamp: '2026-12-25T08:31:22Z'
  name: protected-xm8sm-br92b.18f471fc3313b8b9
  namespace: fleet
  uid: b0b477bb-ea07-42c6-be84-f02f6748fd20
reason: FailedTerminate
reportingComponent: awsmachine-controller
reportingInstance: ''
source:
  component: awsmachine-controller
type: Warning
---
apiVersion: v1
count: 91
eventTime: null
firstTimestamp: '2026-12-25T08:31:22Z'
involvedObject:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
  kind: AWSMachine
  name: protected-xm8sm-br92b
  namespace: fleet
  resourceVersion: '2688'
  uid: aeae3f94-ba75-4cad-b6a9-c8d0e6ff409e
kind: Event
lastTimestamp: '2026-12-25T08:31:29Z'
message: '(combined from similar events): Failed to terminate instance "i-0bd4e4dae83329e12": failed to terminate instance with id "i-0bd4e4dae83329e12": operation error EC2: TerminateInstances, https response
  error StatusCode: 400, RequestID: ab7e2361-697d-3f31-e9a5-a71bd48d1df8, api error OperationNotPermitted: The instance ''i-0bd4e4dae83329e12'' may not be terminated. Modify its ''disableApiTermination''
  instance attribute and try again.'
metadata:
  creationTimestamp: '2026-12-25T08:31:22Z'
  name: protected-xm8sm-br92b.18f471fcf3d69ff8
  namespace: fleet
  uid: 2dc9d123-d654-43dd-a1a2-eb8d6834efce
reason: FailedTerminate
reportingComponent: ''
reportingInstance: ''
source:
  component: awsmachine-controller
type: Warning
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  creationTimestamp: '2026-12-25T08:30:59Z'
  finalizers:
  - cluster.cluster.x-k8s.io
  generation: 2
  name: protected
  namespace: fleet
  uid: 53a81a85-b122-4351-8190-c7d5a188a74f
spec:
  controlPlaneEndpoint:
    host: api.protected.example.com
    port: 6443
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: RigControlPlane
    name: protected
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSCluster
    name: protected
status:
  conditions:
  - lastTransitionTime: '2026-12-25T08:31:07Z'
    message: "* WorkersAvailable:\n  * MachineDeployment protected: 0 available replicas, at least 1 required (spec.strategy.rollout.maxUnavailable is 0, spec.replicas is 1)"
    observedGeneration: 2
    reason: NotAvailable
    status: 'False'
    type: Available
  - lastTransitionTime: '2026-12-25T08:31:04Z'
    message: ''
    observedGeneration: 2
    reason: ProbeSucceeded
    status: 'True'
    type: RemoteConnectionProbe
  - lastTransitionTime: '2026-12-25T08:31:02Z'
    message: ''
    observedGeneration: 2
    reason: Ready
    status: 'True'
    type: InfrastructureReady
  - lastTransitionTime: '2026-12-25T08:31:02Z'
    message: ''
    observedGeneration: 1
    reason: Initialized
    status: 'True'
    type: ControlPlaneInitialized
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: ''
    observedGeneration: 2
    reason: Available
    status: 'True'
    type: ControlPlaneAvailable
  - lastTransitionTime: '2026-12-25T08:31:07Z'
    message: '* MachineDeployment protected: 0 available replicas, at least 1 required (spec.strategy.rollout.maxUnavailable is 0, spec.replicas is 1)'
    observedGeneration: 2
    reason: NotAvailable
    status: 'False'
    type: WorkersAvailable
  - lastTransitionTime: '2026-12-25T08:31:04Z'
    message: ''
    observedGeneration: 2
    reason: NotRollingOut
    status: 'False'
    type: RollingOut
  - lastTransitionTime: '2026-12-25T08:31:02Z'
    message: ''
    observedGeneration: 2
    reason: NotRemediating
    status: 'False'
    type: Remediating
  - lastTransitionTime: '2026-12-25T08:31:04Z'
    message: ''
    observedGeneration: 2
    reason: NotScalingDown
    status: 'False'
    type: ScalingDown
  - lastTransitionTime: '2026-12-25T08:31:09Z'
    message: ''
    observedGeneration: 2
    reason: NotScalingUp
    status: 'False'
    type: ScalingUp
  - lastTransitionTime: '2026-12-25T08:31:02Z'
    message: ''
    observedGeneration: 2
    reason: NoReplicas
    status: 'True'
    type: ControlPlaneMachinesReady
  - lastTransitionTime: '2026-12-25T08:31:19Z'
    message: "* Machine protected-xm8sm-br92b:\n  * Deleting: Machine deletion in progress, stage: WaitingForInfrastructureDeletion\n  * InfrastructureReady: 1 of 2 completed\n  * NodeHealthy:\n    * Node.MemoryPressure:\
      \ Condition not yet reported\n    * Node.DiskPressure: Condition not yet reported\n    * Node.PIDPressure: Condition not yet reported"
    observedGeneration: 2
    reason: NotReady
    status: 'False'
    type: WorkerMachinesReady
  - lastTransitionTime: '2026-12-25T08:31:02Z'
    message: ''
    observedGeneration: 2
    reason: NoReplicas
    status: 'True'
    type: ControlPlaneMachinesUpToDate
  - lastTransitionTime: '2026-12-25T08:31:02Z'
    message: ''
    observedGeneration: 2
    reason: UpToDate
    status: 'True'
    type: WorkerMachinesUpToDate
  - lastTransitionTime: '2026-12-25T08:31:00Z'
    message: ''
    observedGeneration: 2
    reason: NotPaused
    status: 'False'
    type: Paused
  - lastTransitionTime: '2026-12-25T08:31:02Z'
    message: ''
    observedGeneration: 2
    reason: NotDeleting
    status: 'False'
    type: Deleting
  controlPlane: {}
  deprecated:
    v1beta1:
      conditions:
      - lastTransitionTime: '2026-12-25T08:31:02Z'
        status: 'True'
        type: Ready
      - lastTransitionTime: '2026-12-25T08:31:02Z'
        status: 'True'
        type: ControlPlaneInitialized
      - lastTransitionTime: '2026-12-25T08:31:02Z'
        status: 'True'
        type: ControlPlaneReady
      - lastTransitionTime: '2026-12-25T08:31:02Z'
        status: 'True'
        type: InfrastructureReady
  initialization:
    controlPlaneInitialized: true
    infrastructureProvisioned: true
  observedGeneration: 2
  phase: Provisioned
  workers:
    availableReplicas: 0
    desiredReplicas: 1
    readyReplicas: 0
    replicas: 1
    upToDateReplicas: 1
    versions:
    - replicas: 1
      version: v1.34.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  annotations:
    machinedeployment.clusters.x-k8s.io/revision: '1'
  creationTimestamp: '2026-12-25T08:30:59Z'
  finalizers:
  - cluster.x-k8s.io/machinedeployment
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: protected
    rig.machinedoctor.io/pool: protected
  name: protected
  namespace: fleet
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: protected
    uid: 53a81a85-b122-4351-8190-c7d5a188a74f
  uid: a3d7f61b-b6d9-43f8-a0d1-c75bb4d8eb67
spec:
  clusterName: protected
  replicas: 1
  rollout:
    strategy:
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
      type: RollingUpdate
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: protected
      rig.machinedoctor.io/pool: protected
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: protected
        rig.machinedoctor.io/pool: protected
    spec:
      bootstrap:
        dataSecretName: protected-user-data
      clusterName: protected
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: protected-v1
      version: v1.34.2
status:
  availableReplicas: 0
  conditions:
  - lastTransitionTime: '2026-12-25T08:31:07Z'
    message: 0 available replicas, at least 1 required (spec.strategy.rollout.maxUnavailable is 0, spec.replicas is 1)
    observedGeneration: 1
    reason: NotAvailable
    status: 'False'
    type: Available
  - lastTransitionTime: '2026-12-25T08:31:03Z'
    message: ''
    observedGeneration: 1
    reason: NotRollingOut
    status: 'False'
    type: RollingOut
  - lastTransitionTime: '2026-12-25T08:31:03Z'
    message: ''
    observedGeneration: 1
    reason: NotRemediating
    status: 'False'
    type: Remediating
  - lastTransitionTime: '2026-12-25T08:31:03Z'
    message: ''
    observedGeneration: 1
    reason: NotScalingDown
    status: 'False'
    type: ScalingDown
  - lastTransitionTime: '2026-12-25T08:31:09Z'
    message: ''
    observedGeneration: 1
    reason: NotScalingUp
    status: 'False'
    type: ScalingUp
  - lastTransitionTime: '2026-12-25T08:31:20Z'
    message: "* Machine protected-xm8sm-br92b:\n  * Deleting: Machine deletion in progress, stage: WaitingForInfrastructureDeletion\n  * InfrastructureReady: 1 of 2 completed\n  * NodeHealthy:\n    * Node.MemoryPressure:\
      \ Condition not yet reported\n    * Node.DiskPressure: Condition not yet reported\n    * Node.PIDPressure: Condition not yet reported"
    observedGeneration: 1
    reason: NotReady
    status: 'False'
    type: MachinesReady
  - lastTransitionTime: '2026-12-25T08:31:03Z'
    message: ''
    observedGeneration: 1
    reason: UpToDate
    status: 'True'
    type: MachinesUpToDate
  - lastTransitionTime: '2026-12-25T08:31:01Z'
    message: ''
    observedGeneration: 1
    reason: NotPaused
    status: 'False'
    type: Paused
  - lastTransitionTime: '2026-12-25T08:31:03Z'
    message: ''
    observedGeneration: 1
    reason: NotDeleting
    status: 'False'
    type: Deleting
  deprecated:
    v1beta1:
      availableReplicas: 1
      conditions:
      - lastTransitionTime: '2026-12-25T08:31:18Z'
        status: 'True'
        type: Ready
      - lastTransitionTime: '2026-12-25T08:31:18Z'
        status: 'True'
        type: Available
      - lastTransitionTime: '2026-12-25T08:32:35Z'
        message: 0 of 1 completed
        reason: DeletingFailed @ Machine/protected-xm8sm-br92b
        severity: Warning
        status: 'False'
        type: MachineSetReady
      readyReplicas: 1
      unavailableReplicas: 0
      updatedReplicas: 1
  observedGeneration: 1
  phase: Running
  readyReplicas: 0
  replicas: 1
  selector: cluster.x-k8s.io/cluster-name=protected,rig.machinedoctor.io/pool=protected
  upToDateReplicas: 1
  versions:
  - replicas: 1
    version: v1.34.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  creationTimestamp: '2026-12-25T08:31:05Z'
  deletionGracePeriodSeconds: 0
  deletionTimestamp: '2026-12-25T08:31:18Z'
  finalizers:
  - machine.cluster.x-k8s.io
  generation: 3
  labels:
    cluster.x-k8s.io/cluster-name: protected
    cluster.x-k8s.io/deployment-name: protected
    cluster.x-k8s.io/set-name: protected-xm8sm
    machine-template-hash: 2343709382-xm8sm
    rig.machinedoctor.io/pool: protected
  name: protected-xm8sm-br92b
  namespace: fleet
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachineSet
    name: protected-xm8sm
    uid: 49b827bf-63f2-4534-a81e-fde8e8af6219
  uid: 5a1a475c-ea5f-4e97-ad83-db9a06fef473
spec:
  bootstrap:
    dataSecretName: protected-user-data
  clusterName: protected
  deletion:
    nodeDeletionTimeoutSeconds: 10
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSMachine
    name: protected-xm8sm-br92b
  providerID: aws:///us-east-2a/i-0bd4e4dae83329e12
  version: v1.34.2
status:
  addresses:
  - address: ip-10-0-1-11.us-east-2.compute.internal
    type: InternalDNS
  - address: 10.0.1.11
    type: InternalIP
  conditions:
  - lastTransitionTime: '2026-12-25T08:31:06Z'
    message: ''
    observedGeneration: 3
    reason: NotReady
    status: 'False'
    type: Available
  - lastTransitionTime: '2026-12-25T08:31:19Z'
    message: "* Deleting: Machine deletion in progress, stage: WaitingForInfrastructureDeletion\n* InfrastructureReady: 1 of 2 completed\n* NodeHealthy:\n  * Node.MemoryPressure: Condition not yet reported\n\
      \  * Node.DiskPressure: Condition not yet reported\n  * Node.PIDPressure: Condition not yet reported"
    observedGeneration: 3
    reason: NotReady
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-12-25T08:31:06Z'
    message: ''
    observedGeneration: 3
    reason: UpToDate
    status: 'True'
    type: UpToDate
  - lastTransitionTime: '2026-12-25T08:31:06Z'
    message: ''
    observedGeneration: 3
    reason: DataSecretProvided
    status: 'True'
    type: BootstrapConfigReady
  - lastTransitionTime: '2026-12-25T08:31:19Z'
    message: 1 of 2 completed
    observedGeneration: 3
    reason: DeletingFailed
    status: 'False'
    type: InfrastructureReady
  - lastTransitionTime: '2026-12-25T08:31:06Z'
    message: '* Node.MemoryPressure: Condition not yet reported

      * Node.DiskPressure: Condition not yet reported

      * Node.PIDPressure: Condition not yet reported'
    observedGeneration: 3
    reason: NodeHealthyUnknown
    status: Unknown
    type: NodeHealthy
  - lastTransitionTime: '2026-12-25T08:31:16Z'
    message: ''
    observedGeneration: 3
    reason: NodeReady
    status: 'True'
    type: NodeReady
  - lastTransitionTime: '2026-12-25T08:31:06Z'
    message: ''
    observedGeneration: 3
    reason: NotUpdating
    status: 'False'
    type: Updating
  - lastTransitionTime: '2026-12-25T08:31:05Z'
    message: ''
    observedGeneration: 3
    reason: NotPaused
    status: 'False'
    type: Paused
  - lastTransitionTime: '2026-12-25T08:31:19Z'
    message: Waiting for AWSMachine to be deleted
    observedGeneration: 3
    reason: WaitingForInfrastructureDeletion
    status: 'True'
    type: Deleting
  deletion:
    nodeDrainStartTime: '2026-12-25T08:31:18Z'
    waitForNodeVolumeDetachStartTime: '2026-12-25T08:31:19Z'
  deprecated:
    v1beta1:
      conditions:
      - lastTransitionTime: '2026-12-25T08:32:37Z'
        message: 1 of 2 completed
        reason: DeletingFailed
        severity: Warning
        status: 'False'
        type: Ready
      - lastTransitionTime: '2026-12-25T08:31:19Z'
        status: 'True'
        type: DrainingSucceeded
      - lastTransitionTime: '2026-12-25T08:32:37Z'
        message: 1 of 2 completed
        reason: DeletingFailed
        severity: Warning
        status: 'False'
        type: InfrastructureReady
      - lastTransitionTime: '2026-12-25T08:31:19Z'
        reason: Deleting
        severity: Info
        status: 'False'
        type: NodeHealthy
      - lastTransitionTime: '2026-12-25T08:31:18Z'
        status: 'True'
        type: PreDrainDeleteHookSucceeded
      - lastTransitionTime: '2026-12-25T08:31:19Z'
        status: 'True'
        type: PreTerminateDeleteHookSucceeded
      - lastTransitionTime: '2026-12-25T08:31:19Z'
        status: 'True'
        type: VolumeDetachSucceeded
  initialization:
    infrastructureProvisioned: true
  lastUpdated: '2026-12-25T08:31:19Z'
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
  nodeRef:
    name: ip-10-0-1-11.us-east-2.compute.internal
  observedGeneration: 3
  phase: Deleting
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  annotations:
    cluster.x-k8s.io/disable-machine-create: 'false'
    machinedeployment.clusters.x-k8s.io/desired-replicas: '1'
    machinedeployment.clusters.x-k8s.io/max-replicas: '2'
    machinedeployment.clusters.x-k8s.io/revision: '1'
  creationTimestamp: '2026-12-25T08:31:03Z'
  finalizers:
  - cluster.x-k8s.io/machineset
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: protected
    cluster.x-k8s.io/deployment-name: protected
    machine-template-hash: 2343709382-xm8sm
    rig.machinedoctor.io/pool: protected
  name: protected-xm8sm
  namespace: fleet
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachineDeployment
    name: protected
    uid: a3d7f61b-b6d9-43f8-a0d1-c75bb4d8eb67
  uid: 49b827bf-63f2-4534-a81e-fde8e8af6219
spec:
  clusterName: protected
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: protected
      machine-template-hash: 2343709382-xm8sm
      rig.machinedoctor.io/pool: protected
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: protected
        machine-template-hash: 2343709382-xm8sm
        rig.machinedoctor.io/pool: protected
    spec:
      bootstrap:
        dataSecretName: protected-user-data
      clusterName: protected
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: protected-v1
      version: v1.34.2
status:
  availableReplicas: 0
  conditions:
  - lastTransitionTime: '2026-12-25T08:31:05Z'
    message: ''
    observedGeneration: 1
    reason: NotRemediating
    status: 'False'
    type: Remediating
  - lastTransitionTime: '2026-12-25T08:31:05Z'
    message: ''
    observedGeneration: 1
    reason: NotScalingDown
    status: 'False'
    type: ScalingDown
  - lastTransitionTime: '2026-12-25T08:31:07Z'
    message: ''
    observedGeneration: 1
    reason: NotScalingUp
    status: 'False'
    type: ScalingUp
  - lastTransitionTime: '2026-12-25T08:31:20Z'
    message: "* Machine protected-xm8sm-br92b:\n  * Deleting: Machine deletion in progress, stage: WaitingForInfrastructureDeletion\n  * InfrastructureReady: 1 of 2 completed\n  * NodeHealthy:\n    * Node.MemoryPressure:\
      \ Condition not yet reported\n    * Node.DiskPressure: Condition not yet reported\n    * Node.PIDPressure: Condition not yet reported"
    observedGeneration: 1
    reason: NotReady
    status: 'False'
    type: MachinesReady
  - lastTransitionTime: '2026-12-25T08:31:05Z'
    message: ''
    observedGeneration: 1
    reason: UpToDate
    status: 'True'
    type: MachinesUpToDate
  - lastTransitionTime: '2026-12-25T08:31:04Z'
    message: ''
    observedGeneration: 1
    reason: NotPaused
    status: 'False'
    type: Paused
  - lastTransitionTime: '2026-12-25T08:31:05Z'
    message: ''
    observedGeneration: 1
    reason: NotDeleting
    status: 'False'
    type: Deleting
  deprecated:
    v1beta1:
      availableReplicas: 1
      conditions:
      - lastTransitionTime: '2026-12-25T08:32:37Z'
        message: 0 of 1 completed
        reason: DeletingFailed @ Machine/protected-xm8sm-br92b
        severity: Warning
        status: 'False'
        type: Ready
      - lastTransitionTime: '2026-12-25T08:31:07Z'
        status: 'True'
        type: MachinesCreated
      - lastTransitionTime: '2026-12-25T08:32:37Z'
        message: 0 of 1 completed
        reason: DeletingFailed @ Machine/protected-xm8sm-br92b
        severity: Warning
        status: 'False'
        type: MachinesReady
      - lastTransitionTime: '2026-12-25T08:31:18Z'
        status: 'True'
        type: Resized
      fullyLabeledReplicas: 1
      readyReplicas: 1
  observedGeneration: 1
  readyReplicas: 0
  replicas: 1
  selector: cluster.x-k8s.io/cluster-name=protected,machine-template-hash=2343709382-xm8sm,rig.machinedoctor.io/pool=protected
  upToDateReplicas: 1
  versions:
  - replicas: 1
    version: v1.34.2
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  annotations:
    cluster.x-k8s.io/cloned-from-groupkind: AWSMachineTemplate.infrastructure.cluster.x-k8s.io
    cluster.x-k8s.io/cloned-from-name: protected-v1
  creationTimestamp: '2026-12-25T08:31:05Z'
  deletionGracePeriodSeconds: 0
  deletionTimestamp: '2026-12-25T08:31:19Z'
  finalizers:
  - awsmachine.infrastructure.cluster.x-k8s.io
  generation: 3
  labels:
    cluster.x-k8s.io/cluster-name: protected
    cluster.x-k8s.io/deployment-name: protected
    cluster.x-k8s.io/set-name: protected-xm8sm
    machine-template-hash: 2343709382-xm8sm
    rig.machinedoctor.io/pool: protected
  name: protected-xm8sm-br92b
  namespace: fleet
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: Machine
    name: protected-xm8sm-br92b
    uid: 5a1a475c-ea5f-4e97-ad83-db9a06fef473
  uid: aeae3f94-ba75-4cad-b6a9-c8d0e6ff409e
spec:
  ami:
    id: ami-0f3c7d07486cad139
  cloudInit:
    insecureSkipSecretsManager: true
  hostAffinity: default
  instanceID: i-0bd4e4dae83329e12
  instanceType: m6i.xlarge
  providerID: aws:///us-east-2a/i-0bd4e4dae83329e12
  subnet:
    id: subnet-04d1c8a7e6b2f9035
status:
  addresses:
  - address: ip-10-0-1-11.us-east-2.compute.internal
    type: InternalDNS
  - address: 10.0.1.11
    type: InternalIP
  conditions:
  - lastTransitionTime: '2026-12-25T08:32:39Z'
    message: 1 of 2 completed
    reason: Deleting
    severity: Info
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-12-25T08:32:39Z'
    reason: Deleting
    severity: Info
    status: 'False'
    type: InstanceReady
  - lastTransitionTime: '2026-12-25T08:31:08Z'
    reason: NotPaused
    status: 'False'
    type: Paused
  - lastTransitionTime: '2026-12-25T08:31:10Z'
    status: 'True'
    type: SecurityGroupsReady
  instanceState: running
  ready: true
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  creationTimestamp: '2026-12-25T08:30:59Z'
  generation: 1
  name: protected-v1
  namespace: fleet
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: protected
    uid: 53a81a85-b122-4351-8190-c7d5a188a74f
  uid: 9bf719f9-704d-450b-ae44-6c88256c3734
spec:
  template:
    spec:
      ami:
        id: ami-0f3c7d07486cad139
      cloudInit:
        insecureSkipSecretsManager: true
      hostAffinity: default
      instanceType: m6i.xlarge
      subnet:
        id: subnet-04d1c8a7e6b2f9035
