/** What the judge is asked, and the ballots that it tallies. */
package dev.assay.messages.judge;
