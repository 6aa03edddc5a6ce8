/** The commands that train: they read the user's files, put what is to be learnt in the store, and ask the scorer. */
package dev.assay.cli.training;
