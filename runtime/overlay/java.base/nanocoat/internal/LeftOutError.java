package nanocoat.internal;

/**
 * The program needs something that is not in its ROM. This is no LinkageError, so that code which probes for optional
 * classes does not take it to mean that they are absent.
 */
public final class LeftOutError extends Error {
    private static final long serialVersionUID = 1;

    private LeftOutError(String message) {
        super(message);
    }

    /** For something that a build option brings in. */
    @Cold
    public static LeftOutError needs(String what, String option) {
        return new LeftOutError(what + " was left out of this program: build it with " + option);
    }

    @Cold
    public static LeftOutError member(Class<?> type, String name) {
        return needs(type.getName() + "." + name, "--keep '" + type.getName() + "#" + name + "'");
    }

    @Cold
    public static LeftOutError ofClass(String what, String className) {
        return needs(what + " " + className, "--keep '" + className + "'");
    }

    /** For something that no ahead-of-time program can do. */
    @Cold
    public static LeftOutError impossible(String what) {
        return new LeftOutError("a NanoCoat program cannot " + what);
    }
}
