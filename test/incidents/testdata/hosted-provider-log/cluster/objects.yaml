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
apiVersion: hypershift.openshift.io/v1beta1
kind: HostedCluster
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  name: charlie
  namespace: clusters
  uid: 0af7e950-3e1a-530c-b918-454cf7e2cea4
spec:
  etcd:
    managed:
      storage:
        type: PersistentVolume
    managementType: Managed
  infraID: charlie-x7k2p
  networking:
    clusterNetwork:
    - cidr: 10.132.0.0/14
    serviceNetwork:
    - cidr: 172.31.0.0/16
  platform:
    aws:
      region: us-east-2
      rolesRef:
        controlPlaneOperatorARN: arn:aws:iam::123456789012:role/charlie
        imageRegistryARN: arn:aws:iam::123456789012:role/charlie
        ingressARN: arn:aws:iam::123456789012:role/charlie
        kubeCloudControllerARN: arn:aws:iam::123456789012:role/charlie
        networkARN: arn:aws:iam::123456789012:role/charlie
        nodePoolManagementARN: arn:aws:iam::123456789012:role/charlie-node-pool
        storageARN: arn:aws:iam::123456789012:role/charlie
    type: AWS
  pullSecret:
    name: charlie-pull-secret
  release:
    image: registry.example.com/release:4.19.6
  services:
  - service: APIServer
    servicePublishingStrategy:
      type: LoadBalancer
  - service: OAuthServer
    servicePublishingStrategy:
      type: Route
  - service: Konnectivity
    servicePublishingStrategy:
      type: Route
  - service: Ignition
    servicePublishingStrategy:
      type: Route
  sshKey:
    name: charlie-ssh-key
status:
  conditions:
  - lastTransitionTime: "2026-02-27T12:00:00Z"
    message: ""
    reason: AsExpected
    status: "True"
    type: Available
  - lastTransitionTime: "2026-02-27T12:00:00Z"
    message: ""
    reason: AsExpected
    status: "True"
    type: IgnitionEndpointAvailable
  ignitionEndpoint: ignition.charlie.example.com
  kubeconfig:
    name: charlie-admin-kubeconfig
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  annotations:
    hypershift.openshift.io/cluster: clusters/charlie
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  name: charlie-x7k2p
  namespace: clusters-charlie
  uid: 639bda34-6ee9-5b18-a095-63f2b97503a1
spec:
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSCluster
    name: charlie-x7k2p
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
    cluster.x-k8s.io/cluster-name: charlie-x7k2p
  name: charlie-x7k2p
  namespace: clusters-charlie
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: Cluster
    name: charlie-x7k2p
    uid: 639bda34-6ee9-5b18-a095-63f2b97503a1
  uid: f80bfbcf-38f1-5445-8af6-cb575c2a684c
spec:
  region: us-east-2
status:
  ready: true
---
apiVersion: hypershift.openshift.io/v1beta1
kind: NodePool
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  name: charlie-workers
  namespace: clusters
  uid: 75546910-c440-5b48-b350-c1ed6660596c
spec:
  clusterName: charlie
  management:
    upgradeType: Replace
  platform:
    aws:
      instanceType: m6i.xlarge
      subnet:
        id: subnet-0a1b2c3d4e5f60718
    type: AWS
  release:
    image: registry.example.com/release:4.19.6
  replicas: 1
status:
  conditions:
  - lastTransitionTime: "2026-02-27T12:00:00Z"
    message: ""
    reason: AsExpected
    status: "True"
    type: ValidReleaseImage
  replicas: 0
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  annotations:
    hypershift.openshift.io/nodePool: clusters/charlie-workers
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: charlie-x7k2p
  name: charlie-workers
  namespace: clusters-charlie
  uid: 5e7cc84f-393a-5925-a202-f41c3648b872
spec:
  clusterName: charlie-x7k2p
  replicas: 1
  selector:
    matchLabels:
      pool: charlie-workers
  template:
    metadata:
      labels:
        pool: charlie-workers
    spec:
      bootstrap:
        dataSecretName: worker-user-data
      clusterName: charlie-x7k2p
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: charlie-workers
status:
  observedGeneration: 1
  replicas: 1
  upToDateReplicas: 1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: charlie-x7k2p
  name: charlie-workers
  namespace: clusters-charlie
  uid: aa90d5b7-8056-5c90-98bc-848753fd35d2
spec:
  template:
    spec:
      instanceType: m6i.xlarge
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  annotations:
    hypershift.openshift.io/nodePool: clusters/charlie-workers
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: charlie-x7k2p
  name: charlie-workers-7xk2p
  namespace: clusters-charlie
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: MachineDeployment
    name: charlie-workers
    uid: 5e7cc84f-393a-5925-a202-f41c3648b872
  uid: f5692ff3-c211-5bdc-9a83-3e2a43d638c9
spec:
  clusterName: charlie-x7k2p
  replicas: 1
  selector:
    matchLabels:
      pool: charlie-workers
  template:
    metadata:
      labels:
        pool: charlie-workers
    spec:
      bootstrap:
        dataSecretName: worker-user-data
      clusterName: charlie-x7k2p
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: charlie-workers
status:
  observedGeneration: 1
  replicas: 1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  annotations:
    hypershift.openshift.io/nodePool: clusters/charlie-workers
  creationTimestamp: "2026-03-01T11:15:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: charlie-x7k2p
    pool: charlie-workers
  name: charlie-workers-7xk2p-9fj4d
  namespace: clusters-charlie
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: MachineSet
    name: charlie-workers-7xk2p
    uid: f5692ff3-c211-5bdc-9a83-3e2a43d638c9
  uid: c88b9737-95cb-5a2d-865b-449c7d4a2a2a
spec:
  bootstrap:
    dataSecretName: worker-user-data
  clusterName: charlie-x7k2p
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSMachine
    name: charlie-workers-7xk2p-9fj4d
status:
  conditions:
  - lastTransitionTime: "2026-03-01T11:15:00Z"
    message: 0 of 2 completed
    reason: NotReady
    status: "False"
    type: InfrastructureReady
  phase: Provisioning
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  creationTimestamp: "2026-03-01T11:15:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: charlie-x7k2p
  name: charlie-workers-7xk2p-9fj4d
  namespace: clusters-charlie
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: Machine
    name: charlie-workers-7xk2p-9fj4d
    uid: c88b9737-95cb-5a2d-865b-449c7d4a2a2a
  uid: 0f9869c5-caaa-54b2-a471-f41dcd0fb6ad
spec:
  instanceType: m6i.xlarge
status:
  conditions:
  - lastTransitionTime: "2026-03-01T11:15:00Z"
    reason: NotPaused
    status: "False"
    type: Paused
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
  name: operator
  namespace: hypershift
  uid: a189751a-bbe7-57a8-830b-20a52409f989
spec:
  selector:
    matchLabels:
      app: operator
  template:
    metadata:
      labels:
        app: operator
    spec:
      containers:
      - image: controller
        name: operator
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
    app: operator
  name: operator-7d9f8b6c5-x2k8p
  namespace: hypershift
  uid: bf477021-4d2c-51ca-b29d-fbd63b770541
spec:
  containers:
  - image: controller
    name: operator
  nodeName: control-plane-0
status:
  conditions:
  - lastTransitionTime: "2026-02-27T12:00:00Z"
    status: "True"
    type: Ready
  containerStatuses:
  - image: controller
    imageID: ""
    name: operator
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
  name: cluster-api
  namespace: clusters-charlie
  uid: 6c3d5b75-d443-5b5c-a449-998341a4caa9
spec:
  selector:
    matchLabels:
      app: cluster-api
  template:
    metadata:
      labels:
        app: cluster-api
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
    app: cluster-api
  name: cluster-api-7d9f8b6c5-x2k8p
  namespace: clusters-charlie
  uid: e818299b-4294-5904-accc-4ece3788415d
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
  name: capi-provider
  namespace: clusters-charlie
  uid: df07e607-72a0-5a4c-b102-cc2f4e7dd27d
spec:
  selector:
    matchLabels:
      app: capi-provider
  template:
    metadata:
      labels:
        app: capi-provider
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
    app: capi-provider
  name: capi-provider-7d9f8b6c5-x2k8p
  namespace: clusters-charlie
  uid: f8da96ac-4fda-55a9-959d-38398d81188b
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
  name: ignition-server
  namespace: clusters-charlie
  uid: e1f7ebfc-e4bc-5e0f-b5d1-755bf2a743e3
spec:
  selector:
    matchLabels:
      app: ignition-server
  template:
    metadata:
      labels:
        app: ignition-server
    spec:
      containers:
      - image: controller
        name: ignition-server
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
    app: ignition-server
  name: ignition-server-7d9f8b6c5-x2k8p
  namespace: clusters-charlie
  uid: 2169272c-c0f7-57d7-bb32-4f8d73c39402
spec:
  containers:
  - image: controller
    name: ignition-server
  nodeName: control-plane-0
status:
  conditions:
  - lastTransitionTime: "2026-02-27T12:00:00Z"
    status: "True"
    type: Ready
  containerStatuses:
  - image: controller
    imageID: ""
    name: ignition-server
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
  name: machine-approver
  namespace: clusters-charlie
  uid: 13441afa-abc1-520c-abbd-38ec1c7aacb9
spec:
  selector:
    matchLabels:
      app: machine-approver
  template:
    metadata:
      labels:
        app: machine-approver
    spec:
      containers:
      - image: controller
        name: machine-approver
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
    app: machine-approver
  name: machine-approver-7d9f8b6c5-x2k8p
  namespace: clusters-charlie
  uid: 11804895-2538-584a-a377-035bfe8c9cc5
spec:
  containers:
  - image: controller
    name: machine-approver
  nodeName: control-plane-0
status:
  conditions:
  - lastTransitionTime: "2026-02-27T12:00:00Z"
    status: "True"
    type: Ready
  containerStatuses:
  - image: controller
    imageID: ""
    name: machine-approver
    ready: true
    restartCount: 0
    state:
      running: {}
  phase: Running
