package dev.assay.cli.training;

import static java.util.Objects.requireNonNullElse;

import dev.assay.core.BadInput;
import dev.assay.core.Failure;
import dev.assay.core.Folders;
import dev.assay.files.Inputs;
import dev.assay.messages.training.TrainingReport;
import dev.assay.scorer.model.ScoringModel;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/** A folder for a model: a new or empty one, or one that holds an earlier model. */
public record OutputFolder(Path path) {
    public OutputFolder {
        boolean empty =
                Files.isDirectory(path) && requireNonNullElse(path.toFile().list(), new String[0]).length == 0;
        if (Files.exists(path)
                && !empty
                && !Files.exists(path.resolve(TrainingReport.FILE))
                && !ScoringModel.isModel(path)) {
            throw new BadInput(path + " exists, and is not a model that Assay trained. Give --out a new name.");
        }
    }

    public OutputFolder protecting(Inputs inputs) {
        for (String file : inputs.files()) {
            if (new File(file)
                    .getAbsolutePath()
                    .startsWith(path.toAbsolutePath().normalize() + File.separator)) {
                throw new BadInput(
                        "Replacing " + path + " would delete the input " + file + ". Give --out another name.");
            }
        }
        return this;
    }

    /** A file beside the folder, so that the folder holds the model and nothing else. */
    Path beside(String suffix) {
        return Path.of(path.normalize() + suffix);
    }

    /** Files in it that are no part of either model, such as a conversion, would be stale, and go with the old one. */
    public void replaceWith(Path model) {
        Path target = path.toAbsolutePath().normalize();
        Path fresh = target.resolveSibling("." + target.getFileName() + ".part");
        Path stale = target.resolveSibling("." + target.getFileName() + ".old");
        try (Stream<Path> files = Files.walk(model, FileVisitOption.FOLLOW_LINKS)) {
            Folders.delete(fresh);
            Folders.delete(stale);
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = fresh.resolve(model.relativize(file));
                Files.createDirectories(copy.resolveSibling(""));
                try (OutputStream out = Files.newOutputStream(copy)) {
                    Files.copy(file, out);
                }
            }
            if (Files.exists(target)) {
                Files.move(target, stale, StandardCopyOption.ATOMIC_MOVE);
            }
            Files.move(fresh, target, StandardCopyOption.ATOMIC_MOVE);
            Folders.delete(stale);
        } catch (IOException | UncheckedIOException e) {
            throw new Failure(
                    "Cannot write " + path + " (" + Failure.describe(e)
                            + "). The trained model is kept: run the command again with another --out.",
                    e);
        }
    }
}
