package org.elmrt.offline.search;

/** Follows a search and can end it. Any thread may call it. */
public interface Watcher {
    Watcher NONE = new Watcher() {};

    default void generationDone() {}

    /** Asked before each evaluation. The search then returns the best point that it has. */
    default boolean shouldStop() {
        return false;
    }
}
