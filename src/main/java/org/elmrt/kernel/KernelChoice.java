package org.elmrt.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/**
 * Picks the vector kernels only where the JVM turns them into machine vectors with a hardware FMA. Anywhere else, such
 * as on 32-bit ARM, they would run a hundred times slower than plain loops. {@code -Delmrt.kernels=plain} overrides.
 */
final class KernelChoice {
    private KernelChoice() {}

    static Kernels choose() {
        String arch = System.getProperty("os.arch");
        boolean arm64 = arch.equals("aarch64");
        boolean x64 = arch.equals("amd64") || arch.equals("x86_64");
        if ("plain".equals(System.getProperty("elmrt.kernels")) || !(arm64 || x64) || !optimisingCompiler()) {
            return new PlainKernels();
        }
        try {
            Kernels vector = new VectorKernels();
            // Four lanes mean AVX2, and every such processor has FMA.
            return arm64 || vector.lanes() >= 4 || (vector.lanes() == 2 && hasFma()) ? vector : new PlainKernels();
        } catch (NoClassDefFoundError moduleAbsent) {
            return new PlainKernels();
        }
    }

    private static boolean optimisingCompiler() {
        String mode = System.getProperty("java.vm.info", "");
        return System.getProperty("java.vm.name", "").contains("Server")
                && !mode.contains("emulated-client")
                && !mode.contains("interpreted");
    }

    private static boolean hasFma() {
        return Boolean.parseBoolean(ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption("UseFMA")
                .getValue());
    }
}
