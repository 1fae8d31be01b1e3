apiVersion: v1
count: 1
eventTime: null
firstTimestamp: '2026-12-25T08:31:10Z'
involvedObject:
  apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
  kind: AWSMachine
  name: no-image-kgglm-x476d
  namespace: fleet
  resourceVersion: '1480'
  uid: 9691a389-c045-4785-96d7-657483b0ce76
kind: Event
lastTimestamp: '2026-12-25T08:31:10Z'
message: 'Failed to create instance: failed to run instance: operation error EC2: RunInstances, https response error StatusCode: 400, RequestID: a69982b9-d6d6-b128-378c-14750d89cfee, api error InvalidAMIID.NotFound:
  The image id ''[ami-0dead0dead0dead00]'' does not exist'
metadata:
  creationTimestamp: '2026-12-25T08:31:11Z'
  name: no-image-kgglm-x476d.18f471fa2f021f7b
  namespace: fleet
  uid: 514ee734-21c3-4a3b-97db-9e4a874a88ba
reason: FailedCreate
reportingComponent: aws-controller
reportingInstance: ''
source:
  component: aws-controller
type: Warning
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  creationTimestamp: '2026-12-25T08:30:59Z'
  finalizers:
  - cluster.cluster.x-k8s.io
  generation: 2
  name: no-image
  namespace: fleet
  uid: 86b21133-58fa-45c8-962b-dcd8254965dc
spec:
  controlPlaneEndpoint:
    host: api.no-image.example.com
    port: 6443
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: RigControlPlane
    name: no-image
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSCluster
    name: no-image
status:
  conditions:
  - lastTransitionTime: '2026-12-25T08:31:07Z'
    message: "* WorkersAvailable:\n  * MachineDeployment no-image: 0 available replicas, at least 1 required (spec.strategy.rollout.maxUnavailable is 0, spec.replicas is 1)"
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
    message: '* MachineDeployment no-image: 0 available replicas, at least 1 required (spec.strategy.rollout.maxUnavailable is 0, spec.replicas is 1)'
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
  - lastTransitionTime: '2026-12-25T08:31:10Z'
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
  - lastTransitionTime: '2026-12-25T08:31:08Z'
    message: "* Machine no-image-kgglm-x476d:\n  * InfrastructureReady: 0 of 2 completed\n  * NodeHealthy: Waiting for AWSMachine to report spec.providerID"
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
  creationTimestamp: '2026-12-25T08:31:00Z'
  finalizers:
  - cluster.x-k8s.io/machinedeployment
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: no-image
    rig.machinedoctor.io/pool: no-image
  name: no-image
  namespace: fleet
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: no-image
    uid: 86b21133-58fa-45c8-962b-dcd8254965dc
  uid: f4414209-caf5-4a44-a6d0-083b82f7d5cd
spec:
  clusterName: no-image
  replicas: 1
  rollout:
    strategy:
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
      type: RollingUpdate
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: no-image
      rig.machinedoctor.io/pool: no-image
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: no-image
        rig.machinedoctor.io/pool: no-image
    spec:
      bootstrap:
        dataSecretName: no-image-user-data
      clusterName: no-image
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: no-image-v1
      version: v1.34.2
status:
  availableReplicas: 0
  conditions:
  - lastTransitionTime: '2026-12-25T08:31:06Z'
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
  - lastTransitionTime: '2026-12-25T08:31:09Z'
    message: "* Machine no-image-kgglm-x476d:\n  * InfrastructureReady: 0 of 2 completed\n  * NodeHealthy: Waiting for AWSMachine to report spec.providerID"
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
      availableReplicas: 0
      conditions:
      - lastTransitionTime: '2026-12-25T08:31:03Z'
        message: Minimum availability requires 1 replicas, current 0 available
        reason: WaitingForAvailableMachines
        severity: Warning
        status: 'False'
        type: Ready
      - lastTransitionTime: '2026-12-25T08:31:03Z'
        message: Minimum availability requires 1 replicas, current 0 available
        reason: WaitingForAvailableMachines
        severity: Warning
        status: 'False'
        type: Available
      - lastTransitionTime: '2026-12-25T08:31:14Z'
        message: 0 of 1 completed
        reason: InstanceProvisionFailed @ Machine/no-image-kgglm-x476d
        severity: Error
        status: 'False'
        type: MachineSetReady
      readyReplicas: 0
      unavailableReplicas: 1
      updatedReplicas: 1
  observedGeneration: 1
  phase: Running
  readyReplicas: 0
  replicas: 1
  selector: cluster.x-k8s.io/cluster-name=no-image,rig.machinedoctor.io/pool=no-image
  upToDateReplicas: 1
  versions:
  - replicas: 1
    version: v1.34.2
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  creationTimestamp: '2026-12-25T08:31:05Z'
  finalizers:
  - machine.cluster.x-k8s.io
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: no-image
    cluster.x-k8s.io/deployment-name: no-image
    cluster.x-k8s.io/set-name: no-image-kgglm
    machine-template-hash: 3575764467-kgglm
    rig.machinedoctor.io/pool: no-image
  name: no-image-kgglm-x476d
  namespace: fleet
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachineSet
    name: no-image-kgglm
    uid: 96eca68b-b41c-47a0-af67-8b230f6282e3
  uid: 54f2ee72-3dbb-4b71-ae1e-d2c8adfa641e
spec:
  bootstrap:
    dataSecretName: no-image-user-data
  clusterName: no-image
  deletion:
    nodeDeletionTimeoutSeconds: 10
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSMachine
    name: no-image-kgglm-x476d
  version: v1.34.2
status:
  conditions:
  - lastTransitionTime: '2026-12-25T08:31:06Z'
    message: ''
    observedGeneration: 1
    reason: NotReady
    status: 'False'
    type: Available
  - lastTransitionTime: '2026-12-25T08:31:06Z'
    message: '* InfrastructureReady: 0 of 2 completed

      * NodeHealthy: Waiting for AWSMachine to report spec.providerID'
    observedGeneration: 1
    reason: NotReady
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-12-25T08:31:06Z'
    message: ''
    observedGeneration: 1
    reason: UpToDate
    status: 'True'
    type: UpToDate
  - lastTransitionTime: '2026-12-25T08:31:06Z'
    message: ''
    observedGeneration: 1
    reason: DataSecretProvided
    status: 'True'
    type: BootstrapConfigReady
  - lastTransitionTime: '2026-12-25T08:31:06Z'
    message: 0 of 2 completed
    observedGeneration: 1
    reason: InstanceProvisionFailed
    status: 'False'
    type: InfrastructureReady
  - lastTransitionTime: '2026-12-25T08:31:06Z'
    message: Waiting for AWSMachine to report spec.providerID
    observedGeneration: 1
    reason: InspectionFailed
    status: Unknown
    type: NodeHealthy
  - lastTransitionTime: '2026-12-25T08:31:06Z'
    message: Waiting for AWSMachine to report spec.providerID
    observedGeneration: 1
    reason: InspectionFailed
    status: Unknown
    type: NodeReady
  - lastTransitionTime: '2026-12-25T08:31:06Z'
    message: ''
    observedGeneration: 1
    reason: NotUpdating
    status: 'False'
    type: Updating
  - lastTransitionTime: '2026-12-25T08:31:05Z'
    message: ''
    observedGeneration: 1
    reason: NotPaused
    status: 'False'
    type: Paused
  - lastTransitionTime: '2026-12-25T08:31:06Z'
    message: ''
    observedGeneration: 1
    reason: NotDeleting
    status: 'False'
    type: Deleting
  deprecated:
    v1beta1:
      conditions:
      - lastTransitionTime: '2026-12-25T08:31:11Z'
        message: 0 of 2 completed
        reason: InstanceProvisionFailed
        severity: Error
        status: 'False'
        type: Ready
      - lastTransitionTime: '2026-12-25T08:31:11Z'
        message: 0 of 2 completed
        reason: InstanceProvisionFailed
        severity: Error
        status: 'False'
        type: InfrastructureReady
      - lastTransitionTime: '2026-12-25T08:31:06Z'
        reason: WaitingForNodeRef
        severity: Info
        status: 'False'
        type: NodeHealthy
  lastUpdated: '2026-12-25T08:31:06Z'
  observedGeneration: 1
  phase: Pending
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
    cluster.x-k8s.io/cluster-name: no-image
    cluster.x-k8s.io/deployment-name: no-image
    machine-template-hash: 3575764467-kgglm
    rig.machinedoctor.io/pool: no-image
  name: no-image-kgglm
  namespace: fleet
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: MachineDeployment
    name: no-image
    uid: f4414209-caf5-4a44-a6d0-083b82f7d5cd
  uid: 96eca68b-b41c-47a0-af67-8b230f6282e3
spec:
  clusterName: no-image
  replicas: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: no-image
      machine-template-hash: 3575764467-kgglm
      rig.machinedoctor.io/pool: no-image
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: no-image
        machine-template-hash: 3575764467-kgglm
        rig.machinedoctor.io/pool: no-image
    spec:
      bootstrap:
        dataSecretName: no-image-user-data
      clusterName: no-image
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: no-image-v1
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
  - lastTransitionTime: '2026-12-25T08:31:08Z'
    message: ''
    observedGeneration: 1
    reason: NotScalingUp
    status: 'False'
    type: ScalingUp
  - lastTransitionTime: '2026-12-25T08:31:08Z'
    message: "* Machine no-image-kgglm-x476d:\n  * InfrastructureReady: 0 of 2 completed\n  * NodeHealthy: Waiting for AWSMachine to report spec.providerID"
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
      availableReplicas: 0
      conditions:
      - lastTransitionTime: '2026-12-25T08:31:13Z'
        message: 0 of 1 completed
        reason: InstanceProvisionFailed @ Machine/no-image-kgglm-x476d
        severity: Error
        status: 'False'
        type: Ready
      - lastTransitionTime: '2026-12-25T08:31:08Z'
        status: 'True'
        type: MachinesCreated
      - lastTransitionTime: '2026-12-25T08:31:13Z'
        message: 0 of 1 completed
        reason: InstanceProvisionFailed @ Machine/no-image-kgglm-x476d
        severity: Error
        status: 'False'
        type: MachinesReady
      - lastTransitionTime: '2026-12-25T08:31:05Z'
        message: Scaling up MachineSet to 1 replicas (actual 0)
        reason: ScalingUp
        severity: Warning
        status: 'False'
        type: Resized
      fullyLabeledReplicas: 1
      readyReplicas: 0
  observedGeneration: 1
  readyReplicas: 0
  replicas: 1
  selector: cluster.x-k8s.io/cluster-name=no-image,machine-template-hash=3575764467-kgglm,rig.machinedoctor.io/pool=no-image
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
    cluster.x-k8s.io/cloned-from-name: no-image-v1
  creationTimestamp: '2026-12-25T08:31:05Z'
  finalizers:
  - awsmachine.infrastructure.cluster.x-k8s.io
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: no-image
    cluster.x-k8s.io/deployment-name: no-image
    cluster.x-k8s.io/set-name: no-image-kgglm
    machine-template-hash: 3575764467-kgglm
    rig.machinedoctor.io/pool: no-image
  name: no-image-kgglm-x476d
  namespace: fleet
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    blockOwnerDeletion: true
    controller: true
    kind: Machine
    name: no-image-kgglm-x476d
    uid: 54f2ee72-3dbb-4b71-ae1e-d2c8adfa641e
  uid: 9691a389-c045-4785-96d7-657483b0ce76
spec:
  ami:
    id: ami-0dead0dead0dead00
  cloudInit:
    insecureSkipSecretsManager: true
  hostAffinity: default
  instanceType: m6i.xlarge
  subnet:
    id: subnet-04d1c8a7e6b2f9035
status:
  conditions:
  - lastTransitionTime: '2026-12-25T08:31:10Z'
    message: 0 of 2 completed
    reason: InstanceProvisionFailed
    severity: Error
    status: 'False'
    type: Ready
  - lastTransitionTime: '2026-12-25T08:32:39Z'
    message: 'failed to create AWSMachine instance: failed to run instance: operation error EC2: RunInstances, https response error StatusCode: 400, RequestID: 4195f411-bd70-3bd9-03e7-c1dea6486576, api
      error InvalidAMIID.NotFound: The image id ''[ami-0dead0dead0dead00]'' does not exist'
    reason: InstanceProvisionFailed
    severity: Error
    status: 'False'
    type: InstanceReady
  - lastTransitionTime: '2026-12-25T08:31:08Z'
    reason: NotPaused
    status: 'False'
    type: Paused
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  creationTimestamp: '2026-12-25T08:30:59Z'
  generation: 1
  name: no-image-v1
  namespace: fleet
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    name: no-image
    uid: 86b21133-58fa-45c8-962b-dcd8254965dc
  uid: 76b9a070-41c9-44f5-a85c-adfa400fddea
spec:
  template:
    spec:
      ami:
        id: ami-0dead0dead0dead00
      cloudInit:
        insecureSkipSecretsManager: true
      hostAffinity: default
      instanceType: m6i.xlarge
      subnet:
        id: subnet-04d1c8a7e6b2f9035
