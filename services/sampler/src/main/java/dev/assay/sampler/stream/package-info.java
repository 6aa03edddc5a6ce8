/** Selection on the endless scored topic. Start at {@link dev.assay.sampler.stream.SelectionTopology}. */
package dev.assay.sampler.stream;
