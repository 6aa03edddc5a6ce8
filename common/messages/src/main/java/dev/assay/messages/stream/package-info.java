/** The values of the stream's topics that Assay itself writes; {@code docs/topics.md} is their contract. */
package dev.assay.messages.stream;
