# Outlines of other projects' resources: the fields that the chart uses, with their types. The API server refuses any
# other field, so look a new one up in that project's reference before adding it here.
- apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  spec:
    scaleTargetRef: {apiVersion: string, kind: string, name: string}
    minReplicaCount: integer
    maxReplicaCount: integer
    pollingInterval: integer
    cooldownPeriod: integer
    advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleDown: {stabilizationWindowSeconds: integer}}}}
    triggers: [{type: string, metadata: strings, authenticationRef: {name: string}}]
- apiVersion: keda.sh/v1alpha1
  kind: TriggerAuthentication
  spec:
    secretTargetRef: [{parameter: string, name: string, key: string}]
- apiVersion: monitoring.coreos.com/v1
  kind: ServiceMonitor
  spec:
    selector: {matchLabels: strings}
    endpoints:
      - port: string
        path: string
        interval: string
        relabelings: [{action: string, targetLabel: string, replacement: string, sourceLabels: [string]}]
- apiVersion: monitoring.coreos.com/v1
  kind: PrometheusRule
  spec:
    groups: [{name: string, rules: [{alert: string, expr: string, for: string, labels: strings, annotations: strings}]}]
- apiVersion: kafka.strimzi.io/v1
  kind: KafkaNodePool
  spec:
    replicas: integer
    roles: [string]
    resources: {requests: strings, limits: strings}
    storage: {type: string, size: string, deleteClaim: boolean, class: string}
- apiVersion: kafka.strimzi.io/v1
  kind: Kafka
  spec:
    kafka:
      listeners: [{name: string, port: integer, type: string, tls: boolean, authentication: {type: string}}]
      config: open
    entityOperator: {userOperator: {}}
- apiVersion: kafka.strimzi.io/v1
  kind: KafkaUser
  spec:
    authentication: {type: string}
