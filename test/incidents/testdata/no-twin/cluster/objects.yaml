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
  name: batch
  namespace: openshift-machine-api
  uid: 83aacf2b-facc-5e24-b1a6-c238822e3fec
spec:
  authoritativeAPI: ClusterAPI
  replicas: 1
  selector:
    matchLabels:
      machine.openshift.io/cluster-api-cluster: demo
      machine.openshift.io/cluster-api-machineset: batch
  template:
    metadata:
      labels:
        machine.openshift.io/cluster-api-cluster: demo
        machine.openshift.io/cluster-api-machineset: batch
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
  creationTimestamp: "2026-02-27T12:00:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: demo
  name: batch
  namespace: openshift-cluster-api
  uid: 7530d7f5-cde5-5561-9eca-ab25c15bbe96
spec:
  clusterName: demo
  replicas: 1
  selector:
    matchLabels:
      pool: batch
  template:
    metadata:
      labels:
        pool: batch
    spec:
      bootstrap:
        dataSecretName: worker-user-data
      clusterName: demo
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: batch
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
  name: batch
  namespace: openshift-cluster-api
  uid: 3091b763-6f15-5b2a-ac39-b92c585d50cf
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
    pool: batch
  name: batch-h5c8w
  namespace: openshift-cluster-api
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: MachineSet
    name: batch
    uid: 7530d7f5-cde5-5561-9eca-ab25c15bbe96
  uid: de49317c-8826-5ede-a03e-785ce49996ba
spec:
  bootstrap:
    dataSecretName: worker-user-data
  clusterName: demo
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSMachine
    name: batch-h5c8w
  providerID: aws:///us-east-2a/i-08a867b6528ecd15d
status:
  addresses:
  - address: 10.4.219.156
    type: InternalIP
  - address: ip-10-4-219-156.us-east-2.compute.internal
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
    name: ip-10-4-219-156.us-east-2.compute.internal
  phase: Running
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachine
metadata:
  creationTimestamp: "2026-03-01T11:15:00Z"
  generation: 1
  labels:
    cluster.x-k8s.io/cluster-name: demo
  name: batch-h5c8w
  namespace: openshift-cluster-api
  ownerReferences:
  - apiVersion: cluster.x-k8s.io/v1beta2
    controller: true
    kind: Machine
    name: batch-h5c8w
    uid: de49317c-8826-5ede-a03e-785ce49996ba
  uid: 7817f0b6-1963-51f6-a82c-f93c342b2149
spec:
  instanceType: m6i.xlarge
  providerID: aws:///us-east-2a/i-08a867b6528ecd15d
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
    machine.openshift.io/cluster-api-machineset: batch
  name: batch-h5c8w
  namespace: openshift-machine-api
  ownerReferences:
  - apiVersion: machine.openshift.io/v1beta1
    controller: true
    kind: MachineSet
    name: batch
    uid: 83aacf2b-facc-5e24-b1a6-c238822e3fec
  uid: 9511be83-dfcc-56c8-8a24-6d98b3b260cd
spec:
  authoritativeAPI: ClusterAPI
  providerID: aws:///us-east-2a/i-08a867b6528ecd15d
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
  - address: 10.4.219.156
    type: InternalIP
  - address: ip-10-4-219-156.us-east-2.compute.internal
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
    name: ip-10-4-219-156.us-east-2.compute.internal
  phase: Running
  providerStatus:
    instanceId: i-08a867b6528ecd15d
    instanceState: running
---
apiVersion: v1
kind: Node
metadata:
  annotations:
    machine.openshift.io/machine: openshift-machine-api/batch-h5c8w
  creationTimestamp: "2026-03-01T11:15:10Z"
  generation: 1
  name: ip-10-4-219-156.us-east-2.compute.internal
  uid: 436dbac4-57b1-5e91-84f0-a72af7fe7337
spec:
  providerID: aws:///us-east-2a/i-08a867b6528ecd15d
status:
  addresses:
  - address: 10.4.219.156
    type: InternalIP
  - address: ip-10-4-219-156.us-east-2.compute.internal
    type: InternalDNS
  conditions:
  - lastTransitionTime: "2026-03-01T11:15:10Z"
    message: kubelet is posting ready status
    reason: KubeletReady
    status: "True"
    type: Ready
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata:
  creationTimestamp: "2026-03-01T11:15:00Z"
  generation: 1
  labels:
    machine.openshift.io/cluster-api-cluster: demo
    machine.openshift.io/cluster-api-machine-role: worker
  name: batch-2v7rk
  namespace: openshift-machine-api
  uid: a5e0bf20-8fd1-54a0-aec4-1514e213338f
spec:
  authoritativeAPI: ClusterAPI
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
    reason: AuthoritativeAPINotMachineAPI
    status: "True"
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
