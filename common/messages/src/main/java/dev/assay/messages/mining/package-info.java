/** What the critique service is asked when it mines criteria. */
package dev.assay.messages.mining;
