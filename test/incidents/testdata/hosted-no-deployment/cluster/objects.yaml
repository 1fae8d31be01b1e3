apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    machine.openshift.io/cluster-api-cluster: demo
  name: workers
  namespace: openshift-machine-api
  uid: 7ba71d04-f83a-582c-936a-fc0b6ebc7f5d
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
    uid: 7ba71d04-f83a-582c-936a-fc0b6ebc7f5d
  uid: 9deb8008-6372-5c3d-b11d-1d316585e272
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
  uid: 41075b27-92e8-5eea-8a68-df4bbaa24001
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
  uid: 9deb8008-6372-5c3d-b11d-1d316585e272
kind: Event
lastTimestamp: "2026-02-27T12:00:00Z"
message: 'requeue in: 20s'
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  name: workers-4m8tz.3
  namespace: openshift-machine-api
  uid: 378244d8-5936-5193-81d6-04af15c13619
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
    uid: 7ba71d04-f83a-582c-936a-fc0b6ebc7f5d
  uid: 8b662b8f-5b17-52f2-890f-cc1418bb1ee5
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
  uid: cd530505-e36e-596e-973c-ef19f2320c32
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
  uid: 2e30fe6b-2ec3-5959-ad4c-5f22b19f124b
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
  uid: 2ac92900-3441-50ae-ad56-e2e921b8532c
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
    uid: 2ac92900-3441-50ae-ad56-e2e921b8532c
  uid: c1996bc1-a97c-5570-9ce0-110cf6b591e1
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
  uid: 9e44a396-1289-5a82-aa40-49c34c6ef630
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
  uid: 92f54ab5-48b5-56cb-862c-371bfabc3cc6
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
  uid: 2052e6c3-f032-5989-8fdf-7ebbd0bf5d6e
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
  uid: 34f430c6-6c9d-5182-9f84-3d75e11c934a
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
  uid: 13c35df8-7c8a-5dbc-bc6d-8eca6e43930d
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
  uid: 574cb95d-18a8-586b-b219-6339f4eff23a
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
  uid: 2027ea26-434e-5a9a-aaae-0306aab8eb5d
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
  uid: 573bc58f-95b5-556b-bfe4-9342d0b330ff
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
  uid: 40d2780f-207e-5961-9dc7-e0284cc0eed0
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
  uid: 4f84019c-2059-50df-aaed-31530490eccc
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
  uid: 5cb819fe-1474-538d-9f49-7b32dcc31771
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
  uid: 4345f6c2-0440-5e7c-bf07-23197c9769e6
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
  uid: 0661cc0a-3135-50dd-950b-1cf88953bcf4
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
