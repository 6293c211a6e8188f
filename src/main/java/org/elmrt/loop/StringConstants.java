package org.elmrt.loop;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Creates the string constants of the loop's classes in advance. HotSpot creates all of a class's strings on the thread
 * that first makes one of its methods hot, which for a rarely used class would be the loop thread, days after the start.
 */
final class StringConstants {
    private static final int UTF8 = 1;
    private static final int CLASS = 7;
    private static final int STRING = 8;

    /** The size of each other kind of entry in a constant pool, by its tag (JVM specification, 4.4). */
    private static final int[] ENTRY_BYTES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** elmrt, the libraries that a frame passes through, and the JDK's classes for numbers, arrays and buffers. */
    private static final Pattern COVERED = Pattern.compile("(org/elmrt|org/HdrHistogram|com/fazecast)/.*"
            + "|java/(lang/(Double|Float|Long|Integer|Math|StrictMath)|util/Arrays|nio/(Byte)?Buffer)");

    /** The JVM forgets an interned string that nothing refers to. */
    private static final Set<String> KEPT = new HashSet<>();

    private static final Set<String> VISITED = new HashSet<>();

    private StringConstants() {}

    /** Covers these classes, and those of interest that they refer to. */
    static synchronized void create(Class<?>... roots) {
        Deque<String> waiting = new ArrayDeque<>();
        for (Class<?> root : roots) {
            waiting.add(root.getName().replace('.', '/'));
        }
        for (String name = waiting.poll(); name != null; name = waiting.poll()) {
            if (COVERED.matcher(name).matches() && VISITED.add(name)) {
                try (InputStream file = StringConstants.class.getClassLoader().getResourceAsStream(name + ".class")) {
                    waiting.addAll(file == null ? List.of() : read(new DataInputStream(new BufferedInputStream(file))));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
    }

    /** Interns the strings of one class file and returns the classes that it names. */
    private static List<String> read(DataInputStream file) throws IOException {
        file.skipNBytes(Long.BYTES); // magic and version
        String[] texts = new String[file.readUnsignedShort()];
        List<Integer> strings = new ArrayList<>();
        List<Integer> classes = new ArrayList<>();
        for (int index = 1; index < texts.length; index++) {
            int tag = file.readUnsignedByte();
            switch (tag) {
                case UTF8 -> texts[index] = file.readUTF();
                case STRING -> strings.add(file.readUnsignedShort());
                case CLASS -> classes.add(file.readUnsignedShort());
                default -> file.skipNBytes(ENTRY_BYTES[tag]);
            }
            // A long or a double takes two places.
            index += ENTRY_BYTES[tag] == Long.BYTES ? 1 : 0;
        }
        strings.forEach(index -> KEPT.add(texts[index].intern()));
        return classes.stream().map(index -> texts[index]).toList();
    }
}
