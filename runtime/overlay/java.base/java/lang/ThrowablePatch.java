package java.lang;

import nanocoat.internal.*;

/** A new throwable records only return addresses. They become frames if something asks for them. */
@Patch(Throwable.class)
final class ThrowablePatch {
    private Object backtrace;

    @Replace
    private Throwable fillInStackTrace(int unused) {
        if (!Platform.isBare()) backtrace = Vm.captureTrace();
        return (Throwable) (Object) this;
    }

    @Patch(StackTraceElement.class)
    static final class ElementPatch {
        @Replace
        static StackTraceElement[] of(Throwable throwable, int depth) {
            Object addresses = ((ThrowablePatch) (Object) throwable).backtrace;
            return addresses == null ? new StackTraceElement[0] : Traces.decode((int[]) addresses, throwable);
        }
    }

    @Patch(NullPointerException.class)
    static final class NullPointerPatch {
        @Replace
        private String getExtendedNPEMessage() {
            return null;
        }
    }
}
