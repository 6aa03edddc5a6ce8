/**
 * Training. {@link dev.assay.messages.training.Training} lists the operations, a {@link
 * dev.assay.messages.training.Recipe} says how to train, and a {@link dev.assay.messages.training.TrainingReport} says
 * how it went. What is learnt from travels through the store, as lines of JSON.
 */
package dev.assay.messages.training;
