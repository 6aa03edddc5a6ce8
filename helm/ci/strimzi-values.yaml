# A Kafka cluster of the release's own.
strimzi:
  enabled: true
autoscaling:
  mode: keda
