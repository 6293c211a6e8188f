package org.elmrt.cli;

/**
 * Loads the Vector API after start-up, by the call that the JDK uses for its own agents. {@code --add-modules} would
 * print a warning before every command and switch off the JVM's archived module graph.
 */
final class VectorModule {
    private static final String NAME = "jdk.incubator.vector";

    private VectorModule() {}

    static void load() {
        if (ModuleLayer.boot().findModule(NAME).isPresent()) {
            return;
        }
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, NAME);
        } catch (ReflectiveOperationException e) {
            System.err.println("warning: this JVM offers no Vector API, so the slower plain kernels run");
        }
    }
}
