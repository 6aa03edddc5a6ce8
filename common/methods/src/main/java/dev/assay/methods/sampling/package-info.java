/**
 * Drawing from a corpus. Every random choice is a hash of the seed and the document ({@link
 * dev.assay.methods.sampling.Gumbel}), never the next number of a generator, so that it does not depend on the order in
 * which documents arrive or on how they are partitioned.
 */
package dev.assay.methods.sampling;
