package dev.assay.messages;

/** A kind of request that one service answers. Requests and results travel as JSON; the name is part of the format. */
public record Operation<Q, R>(Service service, String name, Class<Q> request, Class<R> result) {}
