package org.elmrt.model;

/**
 * One regressor: an encoded value as it was {@code lag} rows ago.
 *
 * @param source an index into a row of encoded inputs followed by encoded targets
 */
public record Tap(int source, int lag) {}
