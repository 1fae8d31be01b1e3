apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    machine.openshift.io/cluster-api-cluster: demo
  name: workers
  namespace: openshift-machine-api
  uid: 1a9ad4ec-cadf-5bda-8196-ce41e8517e10
spec:
  replicas: 2
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: demo
      machine.openshift.io/cluster-api-machineset: workers
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: demo
        machine.openshift.io/cluster-api-machineset: workers
    spec:
      providerSpec:
        value:
          credentialsSecret:
            name: gcp-cloud-credentials
          kind: GCPMachineProviderSpec
          machineType: n2-standard-4
          projectID: demo-project
          region: us-central1
          userDataSecret:
            name: worker-user-data
          zone: us-central1-a
status:
  observedGeneration: 1
  replicas: 2
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    machine.openshift.io/cluster-api-cluster: demo
    machine.openshift.io/cluster-api-machine-role: worker
    machine.openshift.io/cluster-api-machineset: workers
  name: workers-4m8tz
  namespace: openshift-machine-api
  ownerReferences:
  - apiVersion: machine.openshift.io/v1beta1
    controller: true
    kind: MachineSet
    name: workers
    uid: 1a9ad4ec-cadf-5bda-8196-ce41e8517e10
  uid: 92b52030-62cb-564f-ba98-de81c2d02c7f
spec:
  providerID: gce://demo-project/us-central1-a/workers-4m8tz
  providerSpec:
    value:
      credentialsSecret:
        name: gcp-cloud-credentials
      kind: GCPMachineProviderSpec
      machineType: n2-standard-4
      projectID: demo-project
      region: us-central1
      userDataSecret:
        name: worker-user-data
      zone: us-central1-a
status:
  addresses:
  - address: 10.5.69.118
    type: InternalIP
  - address: workers-4m8tz
    type: InternalDNS
  conditions:
  - lastTransitionTime: "2026-02-27T12:00:10Z"
    status: "True"
    type: InstanceExists
  lastUpdated: "2026-02-27T12:00:10Z"
  nodeRef:
    kind: Node
    name: workers-4m8tz
  phase: Running
  providerStatus:
    instanceId: workers-4m8tz
    instanceState: running
---
apiVersion: v1
kind: Node
metadata:
  annotations:
    machine.openshift.io/machine: openshift-machine-api/workers-4m8tz
  creationTimestamp: "2026-02-27T12:00:10Z"
  generation: 1
  name: workers-4m8tz
  uid: 3d22fc80-e128-5f3b-8305-aefb5a9e9716
spec:
  providerID: gce://demo-project/us-central1-a/workers-4m8tz
status:
  addresses:
  - address: 10.5.69.118
    type: InternalIP
  - address: workers-4m8tz
    type: InternalDNS
  conditions:
  - lastTransitionTime: "2026-02-27T12:00:10Z"
    message: kubelet is posting ready status
    reason: KubeletReady
    status: "True"
    type: Ready
---
apiVersion: v1
count: 1
firstTimestamp: "2026-02-27T12:00:00Z"
involvedObject:
  apiVersion: machine.openshift.io/v1beta1
  kind: Machine
  name: workers-4m8tz
  namespace: openshift-machine-api
  uid: 92b52030-62cb-564f-ba98-de81c2d02c7f
kind: Event
lastTimestamp: "2026-02-27T12:00:00Z"
message: 'requeue in: 20s'
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  name: workers-4m8tz.3
  namespace: openshift-machine-api
  uid: 763775c7-a09c-5e17-b93f-31838d3dde16
reason: FailedCreate
type: Warning
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    machine.openshift.io/cluster-api-cluster: demo
    machine.openshift.io/cluster-api-machine-role: worker
    machine.openshift.io/cluster-api-machineset: workers
  name: workers-q6wvn
  namespace: openshift-machine-api
  ownerReferences:
  - apiVersion: machine.openshift.io/v1beta1
    controller: true
    kind: MachineSet
    name: workers
    uid: 1a9ad4ec-cadf-5bda-8196-ce41e8517e10
  uid: d0d567a0-41c0-5b8e-b6b5-784a137b9744
spec:
  providerID: gce://demo-project/us-central1-a/workers-q6wvn
  providerSpec:
    value:
      credentialsSecret:
        name: gcp-cloud-credentials
      kind: GCPMachineProviderSpec
      machineType: n2-standard-4
      projectID: demo-project
      region: us-central1
      userDataSecret:
        name: worker-user-data
      zone: us-central1-a
status:
  addresses:
  - address: 10.5.81.57
    type: InternalIP
  - address: workers-q6wvn
    type: InternalDNS
  conditions:
  - lastTransitionTime: "2026-02-27T12:00:10Z"
    status: "True"
    type: InstanceExists
  lastUpdated: "2026-02-27T12:00:10Z"
  nodeRef:
    kind: Node
    name: workers-q6wvn
  phase: Running
  providerStatus:
    instanceId: workers-q6wvn
    instanceState: running
---
apiVersion: v1
kind: Node
metadata:
  annotations:
    machine.openshift.io/machine: openshift-machine-api/workers-q6wvn
  creationTimestamp: "2026-02-27T12:00:10Z"
  generation: 1
  name: workers-q6wvn
  uid: f4fea337-590a-5532-b8f6-299759da1d3e
spec:
  providerID: gce://demo-project/us-central1-a/workers-q6wvn
status:
  addresses:
  - address: 10.5.81.57
    type: InternalIP
  - address: workers-q6wvn
    type: InternalDNS
  conditions:
  - lastTransitionTime: "2026-02-27T12:00:10Z"
    message: kubelet is posting ready status
    reason: KubeletReady
    status: "True"
    type: Ready
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    machine.openshift.io/cluster-api-cluster: demo
  name: gpu
  namespace: openshift-machine-api
  uid: 3b851914-b31d-54e4-916f-7256c2d79c83
spec:
  authoritativeAPI: ClusterAPI
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: demo
      machine.openshift.io/cluster-api-machineset: gpu
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: demo
        machine.openshift.io/cluster-api-machineset: gpu
    spec:
      providerSpec:
        value:
          ami:
            id: ami-0a1b2c3d4e5f60718
          credentialsSecret:
            name: aws-cloud-credentials
          instanceType: m6i.xlarge
          kind: AWSMachineProviderConfig
          placement:
            availabilityZone: us-east-2a
            region: us-east-2
          userDataSecret:
            name: worker-user-data
status:
  authoritativeAPI: ClusterAPI
  conditions:
  - lastTransitionTime: "2026-03-01T11:15:00Z"
    message: ""
    reason: ResourceSynchronized
    status: "True"
    type: Synchronized
  - lastTransitionTime: "2026-03-01T11:15:00Z"
    message: The AuthoritativeAPI status is set to 'ClusterAPI'
    reason: AuthoritativeAPINotMachineAPI
    status: "True"
    type: Paused
  observedGeneration: 1
  replicas: 0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  name: demo
  namespace: openshift-cluster-api
  uid: a7e4a47e-f2d4-5621-988e-3ee12866ea04
spec:
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSCluster
    name: demo
status:
  conditions:
  - lastTransitionTime: "2026-02-27T12:00:00Z"
    message: ""
    reason: Ready
    status: "True"
    type: InfrastructureReady
  initialization:
    controlPlaneInitialized: true
    infrastructureProvisioned: true
  phase: Provisioned
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: demo
  name: demo
  namespace: openshift-cluster-api
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: Cluster
    name: demo
    uid: a7e4a47e-f2d4-5621-988e-3ee12866ea04
  uid: 542f5c38-f68d-5014-a646-9181ef47e50b
spec:
  region: us-east-2
status:
  ready: true
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  annotations:
    cluster.x-k8s.io/paused: ""
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: demo
  name: gpu
  namespace: openshift-cluster-api
  uid: b57cbeee-3620-56db-8530-3a4036c9697c
spec:
  clusterName: demo
  replicas: 1
  selector:
    matchLabels:
      pool: gpu
  template:
    metadata:
      labels:
        pool: gpu
    spec:
      bootstrap:
        dataSecretName: worker-user-data
      clusterName: demo
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: gpu
status:
  conditions:
  - lastTransitionTime: "2026-03-01T11:15:00Z"
    message: ""
    reason: Paused
    status: "True"
    type: Paused
  observedGeneration: 1
  replicas: 0
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: demo
  name: gpu
  namespace: openshift-cluster-api
  uid: c7c5947d-4c85-5695-b200-baf590d5a8ab
spec:
  template:
    spec:
      instanceType: m6i.xlarge
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  name: machine-api-controllers
  namespace: openshift-machine-api
  uid: 9e169dea-53a6-5bf0-93c4-d0d2a3ff80ef
spec:
  selector:
    matchLabels:
      app: machine-api-controllers
  template:
    metadata:
      labels:
        app: machine-api-controllers
    spec:
      containers:
      - image: controller
        name: machine-controller
      nodeName: control-plane-0
status:
  availableReplicas: 1
  readyReplicas: 1
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    app: machine-api-controllers
  name: machine-api-controllers-7d9f8b6c5-x2k8p
  namespace: openshift-machine-api
  uid: b01d3f04-c154-5793-ad5b-cb5a246e7851
spec:
  containers:
  - image: controller
    name: machine-controller
  nodeName: control-plane-0
status:
  conditions:
  - lastTransitionTime: "2026-02-27T12:00:00Z"
    status: "True"
    type: Ready
  containerStatuses:
  - image: controller
    imageID: ""
    name: machine-controller
    ready: true
    restartCount: 0
    state:
      running: {}
  phase: Running
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  name: capi-controllers
  namespace: openshift-cluster-api
  uid: 3c1f0cb1-45df-5b9a-a5e8-f75b8bde7550
spec:
  selector:
    matchLabels:
      app: capi-controllers
  template:
    metadata:
      labels:
        app: capi-controllers
    spec:
      containers:
      - image: controller
        name: machine-api-migration
      nodeName: control-plane-0
status:
  availableReplicas: 1
  readyReplicas: 1
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    app: capi-controllers
  name: capi-controllers-7d9f8b6c5-x2k8p
  namespace: openshift-cluster-api
  uid: 8cd354b4-82ef-56d7-b1cf-1708572a0082
spec:
  containers:
  - image: controller
    name: machine-api-migration
  nodeName: control-plane-0
status:
  conditions:
  - lastTransitionTime: "2026-02-27T12:00:00Z"
    status: "True"
    type: Ready
  containerStatuses:
  - image: controller
    imageID: ""
    name: machine-api-migration
    ready: true
    restartCount: 0
    state:
      running: {}
  phase: Running
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/provider: cluster-api
  name: capi-controller-manager
  namespace: openshift-cluster-api
  uid: 47b706e8-fdf4-577b-8e4a-d7fc33725f81
spec:
  selector:
    matchLabels:
      app: capi-controller-manager
  template:
    metadata:
      labels:
        app: capi-controller-manager
    spec:
      containers:
      - image: controller
        name: manager
      nodeName: control-plane-0
status:
  availableReplicas: 1
  readyReplicas: 1
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    app: capi-controller-manager
  name: capi-controller-manager-7d9f8b6c5-x2k8p
  namespace: openshift-cluster-api
  uid: 27c29c40-929c-58e1-a15c-6a94e15b23c1
spec:
  containers:
  - image: controller
    name: manager
  nodeName: control-plane-0
status:
  conditions:
  - lastTransitionTime: "2026-02-27T12:00:00Z"
    status: "True"
    type: Ready
  containerStatuses:
  - image: controller
    imageID: ""
    name: manager
    ready: true
    restartCount: 0
    state:
      running: {}
  phase: Running
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/provider: infrastructure-aws
  name: capa-controller-manager
  namespace: openshift-cluster-api
  uid: a4495d79-6625-5b8b-ac8c-75fe7e3661d2
spec:
  selector:
    matchLabels:
      app: capa-controller-manager
  template:
    metadata:
      labels:
        app: capa-controller-manager
    spec:
      containers:
      - image: controller
        name: manager
      nodeName: control-plane-0
status:
  availableReplicas: 1
  readyReplicas: 1
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    app: capa-controller-manager
  name: capa-controller-manager-7d9f8b6c5-x2k8p
  namespace: openshift-cluster-api
  uid: 35cc01fb-c5be-5d1c-b295-41bca1be90a3
spec:
  containers:
  - image: controller
    name: manager
  nodeName: control-plane-0
status:
  conditions:
  - lastTransitionTime: "2026-02-27T12:00:00Z"
    status: "True"
    type: Ready
  containerStatuses:
  - image: controller
    imageID: ""
    name: manager
    ready: true
    restartCount: 0
    state:
      running: {}
  phase: Running
