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
  name: alpha
  namespace: clusters
  uid: aaaf023d-395a-579e-87a0-c432ce597556
spec:
  etcd:
    managed:
      storage:
        type: PersistentVolume
    managementType: Managed
  infraID: alpha-x7k2p
  networking:
    clusterNetwork:
    - cidr: 10.132.0.0/14
    serviceNetwork:
    - cidr: 172.31.0.0/16
  platform:
    aws:
      region: us-east-2
      rolesRef:
        controlPlaneOperatorARN: arn:aws:iam::123456789012:role/alpha
        imageRegistryARN: arn:aws:iam::123456789012:role/alpha
        ingressARN: arn:aws:iam::123456789012:role/alpha
        kubeCloudControllerARN: arn:aws:iam::123456789012:role/alpha
        networkARN: arn:aws:iam::123456789012:role/alpha
        nodePoolManagementARN: arn:aws:iam::123456789012:role/alpha-node-pool
        storageARN: arn:aws:iam::123456789012:role/alpha
    type: AWS
  pullSecret:
    name: alpha-pull-secret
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
    name: alpha-ssh-key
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
  ignitionEndpoint: ignition.alpha.example.com
  kubeconfig:
    name: alpha-admin-kubeconfig
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  annotations:
    hypershift.openshift.io/cluster: clusters/alpha
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  name: alpha-x7k2p
  namespace: clusters-alpha
  uid: 6adf2c85-bd5c-58c0-9d77-0508d715a46f
spec:
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSCluster
    name: alpha-x7k2p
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
    cluster.x-k8s.io/cluster-name: alpha-x7k2p
  name: alpha-x7k2p
  namespace: clusters-alpha
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: Cluster
    name: alpha-x7k2p
    uid: 6adf2c85-bd5c-58c0-9d77-0508d715a46f
  uid: 44a6dc36-0fbd-5060-b243-a592bae33b11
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
  name: alpha-workers
  namespace: clusters
  uid: afdc930f-6d97-5f84-881e-0307bdcaf3a2
spec:
  clusterName: alpha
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
  namespace: clusters-alpha
  uid: 6d8b33dd-8bf0-5923-a7a8-aea5416ba92c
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
  namespace: clusters-alpha
  uid: ea7a883a-324b-5e94-8020-fbac506875e0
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
  namespace: clusters-alpha
  uid: c265c20b-364f-56da-9f8d-675e7b775d1e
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
  namespace: clusters-alpha
  uid: dc0cbfef-6601-5c56-987b-2b544959a30f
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
  namespace: clusters-alpha
  uid: 7f34bb48-f4c3-5af4-aba5-be155b729e73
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
  namespace: clusters-alpha
  uid: f30ad445-3cce-5b48-8425-1ecfce126e0b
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
  namespace: clusters-alpha
  uid: 59a80d43-392d-5751-b8e2-d71f59c038e7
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
  namespace: clusters-alpha
  uid: 1fa06820-f048-51e1-9810-baf729a29542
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
