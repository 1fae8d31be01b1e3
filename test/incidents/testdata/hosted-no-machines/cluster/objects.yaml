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
  name: bravo
  namespace: clusters
  uid: 3016852f-1845-5ea0-bf7b-5fc4c22d81c3
spec:
  etcd:
    managed:
      storage:
        type: PersistentVolume
    managementType: Managed
  infraID: bravo-x7k2p
  networking:
    clusterNetwork:
    - cidr: 10.132.0.0/14
    serviceNetwork:
    - cidr: 172.31.0.0/16
  platform:
    aws:
      region: us-east-2
      rolesRef:
        controlPlaneOperatorARN: arn:aws:iam::123456789012:role/bravo
        imageRegistryARN: arn:aws:iam::123456789012:role/bravo
        ingressARN: arn:aws:iam::123456789012:role/bravo
        kubeCloudControllerARN: arn:aws:iam::123456789012:role/bravo
        networkARN: arn:aws:iam::123456789012:role/bravo
        nodePoolManagementARN: arn:aws:iam::123456789012:role/bravo-node-pool
        storageARN: arn:aws:iam::123456789012:role/bravo
    type: AWS
  pullSecret:
    name: bravo-pull-secret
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
    name: bravo-ssh-key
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
  ignitionEndpoint: ignition.bravo.example.com
  kubeconfig:
    name: bravo-admin-kubeconfig
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  annotations:
    hypershift.openshift.io/cluster: clusters/bravo
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  name: bravo-x7k2p
  namespace: clusters-bravo
  uid: be501b3b-2f57-5b88-9d66-6bf856c7bdc5
spec:
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSCluster
    name: bravo-x7k2p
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
    cluster.x-k8s.io/cluster-name: bravo-x7k2p
  name: bravo-x7k2p
  namespace: clusters-bravo
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: Cluster
    name: bravo-x7k2p
    uid: be501b3b-2f57-5b88-9d66-6bf856c7bdc5
  uid: 02522c60-f2e1-5790-be4c-1b6e8186b936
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
  name: bravo-workers
  namespace: clusters
  uid: d0f83736-ee4c-5ea0-80ad-b4cc8b7eabf1
spec:
  clusterName: bravo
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
    hypershift.openshift.io/nodePool: clusters/bravo-workers
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: bravo-x7k2p
  name: bravo-workers
  namespace: clusters-bravo
  uid: 04b58fb7-f643-5214-8ad9-c8d09248d25f
spec:
  clusterName: bravo-x7k2p
  replicas: 1
  selector:
    matchLabels:
      pool: bravo-workers
  template:
    metadata:
      labels:
        pool: bravo-workers
    spec:
      bootstrap:
        dataSecretName: worker-user-data
      clusterName: bravo-x7k2p
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: bravo-workers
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
    cluster.x-k8s.io/cluster-name: bravo-x7k2p
  name: bravo-workers
  namespace: clusters-bravo
  uid: ea8f8d0b-948f-50ef-acc2-a8463c6e86d8
spec:
  template:
    spec:
      instanceType: m6i.xlarge
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineSet
metadata:
  annotations:
    hypershift.openshift.io/nodePool: clusters/bravo-workers
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: bravo-x7k2p
  name: bravo-workers-7xk2p
  namespace: clusters-bravo
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: MachineDeployment
    name: bravo-workers
    uid: 04b58fb7-f643-5214-8ad9-c8d09248d25f
  uid: 168a2637-a644-55d4-89ac-97ab4bbffce1
spec:
  clusterName: bravo-x7k2p
  replicas: 1
  selector:
    matchLabels:
      pool: bravo-workers
  template:
    metadata:
      labels:
        pool: bravo-workers
    spec:
      bootstrap:
        dataSecretName: worker-user-data
      clusterName: bravo-x7k2p
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: bravo-workers
status:
  observedGeneration: 1
  replicas: 0
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  name: cluster-api
  namespace: clusters-bravo
  uid: 45b63149-9a43-5bd1-bc27-8ec8bcda08c6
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
  availableReplicas: 0
  readyReplicas: 0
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
  namespace: clusters-bravo
  uid: a201823b-e07d-56cf-8a14-df4b95bf36cb
spec:
  containers:
  - image: controller
    name: manager
  nodeName: control-plane-0
status:
  conditions:
  - lastTransitionTime: "2026-03-01T11:15:00Z"
    message: ""
    reason: ContainersNotReady
    status: "False"
    type: Ready
  containerStatuses:
  - image: controller
    imageID: ""
    lastState:
      terminated:
        exitCode: 137
        reason: OOMKilled
    name: manager
    ready: false
    restartCount: 9
    state:
      waiting:
        message: back-off 5m0s restarting failed container
        reason: CrashLoopBackOff
  phase: Running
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
  name: capi-provider
  namespace: clusters-bravo
  uid: 4e735d74-5cc7-5d8a-946b-fc2349cf28ae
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
  namespace: clusters-bravo
  uid: 612872bd-2be6-57de-a16c-64646e06983a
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
  namespace: clusters-bravo
  uid: e0b5794e-2e72-52ba-95e6-0779756c5325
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
  namespace: clusters-bravo
  uid: 7726985b-2d69-5c27-93c8-0038b347daf3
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
  namespace: clusters-bravo
  uid: bf96578e-d224-5daa-ab66-e0bbc981ab0c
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
  namespace: clusters-bravo
  uid: 49fbc2d4-b4b9-5e89-87d7-510e8ca784ef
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
