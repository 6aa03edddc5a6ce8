# Brokers that require TLS and a password, and pods that may reach nothing else.
kafka:
  bootstrap: kafka.example.com:9093
  tls:
    enabled: true
    caSecret: kafka-ca
  sasl:
    mechanism: PLAIN
    existingSecret: kafka-credentials
autoscaling:
  mode: keda
networkPolicy:
  egress:
    - ports: [{port: 9093, protocol: TCP}]
