/** The stream as the console sees it. {@link dev.assay.console.live.LiveStream} is all that it asks of Kafka directly. */
package dev.assay.console.live;
