/**
 * The client for OpenAI-compatible servers. A job names the model that it wants in an {@link dev.assay.llm.LlmChoice};
 * a service turns that into an {@link dev.assay.llm.Llm} through its {@link dev.assay.llm.LlmClients}, which alone
 * know the keys. Every reply is stored under the hash of its {@link dev.assay.llm.Prompt}, so asking again is free and
 * gives the same {@link dev.assay.llm.Answer}: for a second opinion, change the prompt's sample index.
 */
package dev.assay.llm;
