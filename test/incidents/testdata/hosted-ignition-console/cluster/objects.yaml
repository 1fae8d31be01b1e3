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
  name: delta
  namespace: clusters
  uid: 4359d199-2504-591c-ba28-89b88fa0a4f1
spec:
  etcd:
    managed:
      storage:
        type: PersistentVolume
    managementType: Managed
  infraID: delta-x7k2p
  networking:
    clusterNetwork:
    - cidr: 10.132.0.0/14
    serviceNetwork:
    - cidr: 172.31.0.0/16
  platform:
    aws:
      region: us-east-2
      rolesRef:
        controlPlaneOperatorARN: arn:aws:iam::123456789012:role/delta
        imageRegistryARN: arn:aws:iam::123456789012:role/delta
        ingressARN: arn:aws:iam::123456789012:role/delta
        kubeCloudControllerARN: arn:aws:iam::123456789012:role/delta
        networkARN: arn:aws:iam::123456789012:role/delta
        nodePoolManagementARN: arn:aws:iam::123456789012:role/delta-node-pool
        storageARN: arn:aws:iam::123456789012:role/delta
    type: AWS
  pullSecret:
    name: delta-pull-secret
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
    name: delta-ssh-key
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
  ignitionEndpoint: ignition.delta.example.com
  kubeconfig:
    name: delta-admin-kubeconfig
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  annotations:
    hypershift.openshift.io/cluster: clusters/delta
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  name: delta-x7k2p
  namespace: clusters-delta
  uid: 08c3d0a9-47ae-566d-87f9-c0ef70afe279
spec:
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSCluster
    name: delta-x7k2p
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
    cluster.x-k8s.io/cluster-name: delta-x7k2p
  name: delta-x7k2p
  namespace: clusters-delta
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: Cluster
    name: delta-x7k2p
    uid: 08c3d0a9-47ae-566d-87f9-c0ef70afe279
  uid: 06d63c65-0a07-5845-985a-894368224de1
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
  name: delta-workers
  namespace: clusters
  uid: d478745d-0dad-50de-aebc-1aad7a884b36
spec:
  clusterName: delta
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
    hypershift.openshift.io/nodePool: clusters/delta-workers
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: delta-x7k2p
  name: delta-workers
  namespace: clusters-delta
  uid: e8491424-5145-5de4-bb67-5d6c4ccb867a
spec:
  clusterName: delta-x7k2p
  replicas: 1
  selector:
    matchLabels:
      pool: delta-workers
  template:
    metadata:
      labels:
        pool: delta-workers
    spec:
      bootstrap:
        dataSecretName: worker-user-data
      clusterName: delta-x7k2p
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: delta-workers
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
    cluster.x-k8s.io/cluster-name: delta-x7k2p
  name: delta-workers
  namespace: clusters-delta
  uid: 33bfaebb-c5bd-5b6d-bce5-c9bfc94cfb7c
spec:
  template:
    spec:
      instanceType: m6i.xlarge
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  annotations:
    hypershift.openshift.io/nodePool: clusters/delta-workers
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: delta-x7k2p
  name: delta-workers-7xk2p
  namespace: clusters-delta
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: MachineDeployment
    name: delta-workers
    uid: e8491424-5145-5de4-bb67-5d6c4ccb867a
  uid: 313d0a0a-1021-578c-8818-93455dc348b6
spec:
  clusterName: delta-x7k2p
  replicas: 1
  selector:
    matchLabels:
      pool: delta-workers
  template:
    metadata:
      labels:
        pool: delta-workers
    spec:
      bootstrap:
        dataSecretName: worker-user-data
      clusterName: delta-x7k2p
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: delta-workers
status:
  observedGeneration: 1
  replicas: 1
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata:
  annotations:
    hypershift.openshift.io/nodePool: clusters/delta-workers
  creationTimestamp: "2026-03-01T11:15:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: delta-x7k2p
    pool: delta-workers
  name: delta-workers-7xk2p-9fj4d
  namespace: clusters-delta
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: MachineSet
    name: delta-workers-7xk2p
    uid: 313d0a0a-1021-578c-8818-93455dc348b6
  uid: a33456ad-8081-5c13-9e5d-7ec82f37381a
spec:
  bootstrap:
    dataSecretName: worker-user-data
  clusterName: delta-x7k2p
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSMachine
    name: delta-workers-7xk2p-9fj4d
  providerID: aws:///us-east-2a/i-089b713c8f2d0095f
status:
  addresses:
  - address: 10.4.139.148
    type: InternalIP
  - address: ip-10-4-139-148.us-east-2.compute.internal
    type: InternalDNS
  conditions:
  - lastTransitionTime: "2026-03-01T11:15:10Z"
    message: ""
    reason: Ready
    status: "True"
    type: InfrastructureReady
  initialization:
    infrastructureProvisioned: true
  phase: Provisioned
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  creationTimestamp: "2026-03-01T11:15:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: delta-x7k2p
  name: delta-workers-7xk2p-9fj4d
  namespace: clusters-delta
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: Machine
    name: delta-workers-7xk2p-9fj4d
    uid: a33456ad-8081-5c13-9e5d-7ec82f37381a
  uid: 77ba7af9-687c-5a28-967e-1b6780768039
spec:
  instanceType: m6i.xlarge
  providerID: aws:///us-east-2a/i-089b713c8f2d0095f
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
  namespace: clusters-delta
  uid: d7f4a440-968a-5de0-9aea-e52539c62160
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
  namespace: clusters-delta
  uid: 27dc433c-9a98-5035-bca9-df6a4a476a1d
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
  namespace: clusters-delta
  uid: bdd34742-b7dd-54a6-9489-0cbb6e637be1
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
  namespace: clusters-delta
  uid: 71bb5d94-167c-5c39-9088-f1222a4c36b8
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
  namespace: clusters-delta
  uid: e9a406d4-e063-56ee-b858-69391d265544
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
  namespace: clusters-delta
  uid: aa02e20a-1718-5eb5-a21f-e2a8108d4ec3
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
  namespace: clusters-delta
  uid: 833d0f82-f9fd-5409-86c0-7ffa69f0cedd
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
  namespace: clusters-delta
  uid: d4276f7f-9161-5318-8fee-2400a08660fa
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
