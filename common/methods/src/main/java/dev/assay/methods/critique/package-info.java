/**
 * The rules of CritiqueLLM (Ke et al., 2024) that need no model. {@link dev.assay.methods.critique.RowFields} turns a
 * user's row into a {@link dev.assay.methods.critique.Question} and its responses, a {@link
 * dev.assay.methods.critique.Rubric} says what to judge, and {@link dev.assay.methods.critique.ScoreReader} and {@link
 * dev.assay.methods.critique.VerdictReader} read what the judge wrote. A reply that cannot be read is an {@link
 * dev.assay.methods.critique.Reading.Unreadable}, never a default. The {@code metrics} package holds a judge against
 * people.
 */
package dev.assay.methods.critique;
