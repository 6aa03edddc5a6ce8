/**
 * The judge. {@code Judging} publishes each pair's verdicts as ballots, outside any Streams thread because an LLM may
 * take minutes; {@code VoteTopology} tallies them and answers the request.
 */
package dev.assay.judge;
