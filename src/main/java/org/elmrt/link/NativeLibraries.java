package org.elmrt.link;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.UUID;
import org.scijava.nativelib.NativeLibraryUtil;

/**
 * Points the serial libraries at their native code in {@code native}, the folder beside the one that holds their jars.
 * Left alone they unpack it into the temporary folder, which may forbid execution, and where jSerialComm leaves it
 * writable by everyone and loads it again at the next start. Call before the library's first use.
 */
final class NativeLibraries {
    private NativeLibraries() {}

    static void locateJSerialComm() {
        if (point("jSerialComm.library.path", com.fazecast.jSerialComm.SerialPort.class, "")) {
            // It still empties its temporary folder, following any link there. Name one that nobody can have made.
            System.getProperties()
                    .putIfAbsent("fazecast.jSerialComm.appid", UUID.randomUUID().toString());
        }
        if (System.getProperty("os.arch").equals("aarch64")) {
            // It would try its 32-bit builds first, and the JVM warns of each.
            System.getProperties().putIfAbsent("os.arch_full", "armv8_64");
        }
    }

    static void locateJssc() {
        // jssc's loader logs through SLF4J, which otherwise warns that no logger is installed.
        System.getProperties().putIfAbsent("slf4j.internal.verbosity", "ERROR");
        String platform = NativeLibraryUtil.getPlatformLibraryPath(NativeLibraryUtil.DEFAULT_SEARCH_PATH);
        point("jssc.boot.library.path", jssc.SerialPort.class, platform);
    }

    private static boolean point(String property, Class<?> library, String subfolder) {
        CodeSource jar = library.getProtectionDomain().getCodeSource();
        try {
            Path folder = Path.of(jar.getLocation().toURI().resolve("../native/" + subfolder));
            boolean unpacked = Files.isDirectory(folder);
            if (unpacked) {
                System.getProperties().putIfAbsent(property, folder.toString());
            }
            return unpacked;
        } catch (URISyntaxException e) {
            throw new IllegalStateException("cannot locate " + jar, e);
        }
    }
}
