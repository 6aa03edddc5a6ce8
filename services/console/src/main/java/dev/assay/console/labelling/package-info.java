/**
 * From a corpus to labelled pairs. The {@link dev.assay.console.labelling.Corpus} is read once into a sample of pairs,
 * so nothing later depends on its size. {@link dev.assay.console.labelling.Questions} decides what each person sees
 * next, and {@link dev.assay.console.labelling.Answers} keeps what they said.
 *
 * <p>A quarter of the texts are held out. Their pairs are always drawn at random and never learnt from, which is what
 * makes the live accuracy honest whatever {@link dev.assay.console.labelling.Order} does with the rest.
 */
package dev.assay.console.labelling;
