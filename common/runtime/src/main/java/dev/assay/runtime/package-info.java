/**
 * Runs plain-Java services on Quarkus and Kafka. A service is a {@link dev.assay.runtime.ServiceDefinition} that
 * registers its work on {@link dev.assay.runtime.Routes}; {@link dev.assay.runtime.Host} runs any number of them in one
 * process. {@link dev.assay.runtime.Cluster} makes every Kafka client, and {@link dev.assay.runtime.KafkaJobs} is the
 * asking side of a job.
 */
package dev.assay.runtime;
