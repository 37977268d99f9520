package java.lang;

import java.io.PrintStream;
import java.io.PrintStreamPatch;
import nanocoat.internal.*;

/** Every program can print an uncaught exception, so that must not bring in hash maps and string builders. */
@Patch(Throwable.class)
final class TracePrintingPatch {
    @Patch(name = "java/lang/Throwable$PrintStreamOrWriter")
    abstract static class OutputPatch {
        abstract Object lock();

        abstract void println(Object line);
    }

    @Patch(name = "java/lang/Throwable$WrappedPrintStream")
    static final class StreamOutputPatch {
        private PrintStream printStream;

        /** To print an Object would keep the toString method of every class. */
        @Replace
        void println(Object line) {
            if (!PrintStreamPatch.isStandard(printStream)) printStream.println(line);
            else if (line instanceof Throwable throwable) printStream.println(throwable.toString());
            else if (line instanceof String text) printStream.println(text);
        }
    }

    @Patch(StackTraceElement.class)
    static final class ElementTextPatch {
        private String classLoaderName, moduleName, moduleVersion, declaringClass, methodName, fileName;
        private int lineNumber;

        private native boolean dropClassLoaderName();

        private native boolean dropModuleVersion();

        public native boolean isNativeMethod();

        @Add
        private static boolean isGiven(String part) {
            return part != null && !part.isEmpty();
        }

        @Replace
        @Override
        public String toString() {
            String origin = isGiven(moduleName) ? moduleName : "";
            if (isGiven(moduleName) && isGiven(moduleVersion) && !dropModuleVersion()) {
                origin = Text.join(origin, "@", moduleVersion);
            }
            if (isGiven(classLoaderName) && !dropClassLoaderName()) origin = Text.join(classLoaderName, "/", origin);
            String place = isNativeMethod() ? "Native Method" : fileName == null ? "Unknown Source"
                    : lineNumber < 0 ? fileName : Text.join(fileName, ":", Integer.toString(lineNumber));
            String owner = origin.isEmpty() ? declaringClass : Text.join(origin, "/", declaringClass);
            return Text.join(owner, ".", methodName).concat(Text.join("(", place, ")"));
        }
    }

    /** The throwables that have been printed, as a list. */
    private static final class Printed {
        final Throwable throwable;
        Printed next;

        Printed(Throwable throwable) {
            this.throwable = throwable;
        }

        /** Returns whether it is new. */
        boolean add(Throwable another) {
            for (Printed each = this; each.throwable != another; each = each.next) {
                if (each.next != null) continue;
                each.next = new Printed(another);
                return true;
            }
            return false;
        }
    }

    private native StackTraceElement[] getOurStackTrace();

    @Replace
    @Override
    public String toString() {
        String message = ((Throwable) (Object) this).getLocalizedMessage();
        return message == null ? getClass().getName() : Text.join(getClass().getName(), ": ", message);
    }

    @Replace
    private void printStackTrace(OutputPatch out) {
        Throwable self = (Throwable) (Object) this;
        synchronized (out.lock()) {
            out.println(self);
            printDetails(out, self, null, "", new Printed(self));
        }
    }

    /** The frames that the enclosing trace lacks, if there is one, then the suppressed exceptions and the cause. */
    @Add
    private static void printDetails(
            OutputPatch out, Throwable throwable, StackTraceElement[] enclosing, String indent, Printed printed) {
        StackTraceElement[] frames = ((TracePrintingPatch) (Object) throwable).getOurStackTrace();
        int own = frames.length;
        for (int other = enclosing == null ? 0 : enclosing.length;
                own > 0 && other > 0 && frames[own - 1].equals(enclosing[other - 1]); other--) {
            own--;
        }
        String deeper = indent.concat("\t");
        for (int i = 0; i < own; i++) out.println(Text.join(deeper, "at ", frames[i].toString()));
        if (own < frames.length) out.println(deeper.concat(Text.join("... ", frames.length - own, " more")));
        for (Throwable suppressed : throwable.getSuppressed()) {
            printEnclosed(out, suppressed, frames, deeper, "Suppressed: ", printed);
        }
        Throwable cause = throwable.getCause();
        if (cause != null) printEnclosed(out, cause, frames, indent, "Caused by: ", printed);
    }

    @Add
    private static void printEnclosed(OutputPatch out, Throwable throwable, StackTraceElement[] enclosing,
            String indent, String caption, Printed printed) {
        boolean isNew = printed.add(throwable);
        String text = throwable.toString();
        out.println(Text.join(indent, caption, isNew ? text : Text.join("[CIRCULAR REFERENCE: ", text, "]")));
        if (isNew) printDetails(out, throwable, enclosing, indent, printed);
    }
}
