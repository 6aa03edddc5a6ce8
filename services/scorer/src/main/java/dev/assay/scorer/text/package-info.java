/**
 * From text to token ids. A {@link dev.assay.scorer.text.Tokenizer} reads a text as a {@link
 * dev.assay.scorer.text.Reading} says, and gives {@link dev.assay.scorer.text.Tokens}. The trap: {@code [SEP]} or {@code
 * <|endoftext|>} inside a document is text, and must never become the token that it spells.
 */
package dev.assay.scorer.text;
