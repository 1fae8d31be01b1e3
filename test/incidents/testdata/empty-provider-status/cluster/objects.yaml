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
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    machine.openshift.io/cluster-api-cluster: demo
  name: infra
  namespace: openshift-machine-api
  uid: 1b8f99b9-97d6-5c37-8e39-7815b684fe17
spec:
  authoritativeAPI: ClusterAPI
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: demo
      machine.openshift.io/cluster-api-machineset: infra
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: demo
        machine.openshift.io/cluster-api-machineset: infra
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
  replicas: 1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  name: demo
  namespace: openshift-cluster-api
  uid: 538ee084-3489-528a-9e18-eaa70237071c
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
    uid: 538ee084-3489-528a-9e18-eaa70237071c
  uid: 00c59554-ac05-5aea-82f0-85818911324d
spec:
  region: us-east-2
status:
  ready: true
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: demo
  name: infra
  namespace: openshift-cluster-api
  uid: 1b8f99b9-97d6-5c37-8e39-7815b684fe17
spec:
  clusterName: demo
  replicas: 1
  selector:
    matchLabels:
      pool: infra
  template:
    metadata:
      labels:
        pool: infra
    spec:
      bootstrap:
        dataSecretName: worker-user-data
      clusterName: demo
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: infra
status:
  observedGeneration: 1
  replicas: 1
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: demo
  name: infra
  namespace: openshift-cluster-api
  uid: c0c26e31-40d6-5ec8-a19e-7b58d68ec30c
spec:
  template:
    spec:
      instanceType: m6i.xlarge
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  creationTimestamp: "2026-03-01T11:15:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: demo
    pool: infra
  name: infra-h5c8w
  namespace: openshift-cluster-api
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: MachineSet
    name: infra
    uid: 1b8f99b9-97d6-5c37-8e39-7815b684fe17
  uid: ac6a91cb-ce49-5a81-ba6e-aaa64976ed5e
spec:
  bootstrap:
    dataSecretName: worker-user-data
  clusterName: demo
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSMachine
    name: infra-h5c8w
  providerID: aws:///us-east-2a/i-0e62ed7bc90e51982
status:
  addresses:
  - address: 10.6.140.5
    type: InternalIP
  - address: ip-10-6-140-5.us-east-2.compute.internal
    type: InternalDNS
  conditions:
  - lastTransitionTime: "2026-03-01T11:15:10Z"
    message: ""
    reason: Ready
    status: "True"
    type: InfrastructureReady
  - lastTransitionTime: "2026-03-01T11:15:10Z"
    message: ""
    reason: NodeReady
    status: "True"
    type: NodeReady
  initialization:
    infrastructureProvisioned: true
  nodeRef:
    name: ip-10-6-140-5.us-east-2.compute.internal
  phase: Running
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  creationTimestamp: "2026-03-01T11:15:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: demo
  name: infra-h5c8w
  namespace: openshift-cluster-api
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: Machine
    name: infra-h5c8w
    uid: ac6a91cb-ce49-5a81-ba6e-aaa64976ed5e
  uid: ee5f7332-a1a2-5184-a138-dff4eec13d4d
spec:
  instanceType: m6i.xlarge
  providerID: aws:///us-east-2a/i-0e62ed7bc90e51982
status:
  conditions:
  - lastTransitionTime: "2026-03-01T11:15:00Z"
    reason: NotPaused
    status: "False"
    type: Paused
  - lastTransitionTime: "2026-03-01T11:15:10Z"
    status: "True"
    type: InstanceReady
  instanceState: running
  ready: true
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  creationTimestamp: "2026-03-01T11:15:00Z"
  generation: 1
  labels:
    machine.openshift.io/cluster-api-cluster: demo
    machine.openshift.io/cluster-api-machine-role: worker
    machine.openshift.io/cluster-api-machineset: infra
  name: infra-h5c8w
  namespace: openshift-machine-api
  ownerReferences:
  - apiVersion: machine.openshift.io/v1beta1
    controller: true
    kind: MachineSet
    name: infra
    uid: 1b8f99b9-97d6-5c37-8e39-7815b684fe17
  uid: ac6a91cb-ce49-5a81-ba6e-aaa64976ed5e
spec:
  authoritativeAPI: ClusterAPI
  providerID: aws:///us-east-2a/i-0e62ed7bc90e51982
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
  addresses:
  - address: 10.6.140.5
    type: InternalIP
  - address: ip-10-6-140-5.us-east-2.compute.internal
    type: InternalDNS
  authoritativeAPI: ClusterAPI
  conditions:
  - lastTransitionTime: "2026-03-01T11:15:10Z"
    status: "True"
    type: InstanceExists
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
  lastUpdated: "2026-03-01T11:15:10Z"
  nodeRef:
    kind: Node
    name: ip-10-6-140-5.us-east-2.compute.internal
  phase: Running
  providerStatus: {}
---
apiVersion: v1
kind: Node
metadata:
  annotations:
    machine.openshift.io/machine: openshift-machine-api/infra-h5c8w
  creationTimestamp: "2026-03-01T11:15:10Z"
  generation: 1
  name: ip-10-6-140-5.us-east-2.compute.internal
  uid: 8f6bb024-4cb7-57cf-beb1-066af096a5c1
spec:
  providerID: aws:///us-east-2a/i-0e62ed7bc90e51982
status:
  addresses:
  - address: 10.6.140.5
    type: InternalIP
  - address: ip-10-6-140-5.us-east-2.compute.internal
    type: InternalDNS
  conditions:
  - lastTransitionTime: "2026-03-01T11:15:10Z"
    message: kubelet is posting ready status
    reason: KubeletReady
    status: "True"
    type: Ready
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
  name: capi-controllers
  namespace: openshift-cluster-api
  uid: e1be9748-e6a9-58e1-a4fc-81e962168354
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
  uid: 266de6c7-d0d3-5582-a95f-95cc0afaf02d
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
  uid: 2cf9ad23-9c4f-5e79-8539-ee89dacf950e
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
  uid: db6fb1b5-4a15-5f51-9215-24bc5dbccb52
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
  uid: 1d68af58-7420-50f2-a340-a616a55f5bc5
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
  uid: a5c662c5-63e4-5174-8453-082c047a92c6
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
