package java.lang.invoke;

import nanocoat.internal.*;

/** No compiled code depends on a call site's target, so it is a field that each call reads. */
@Patch(CallSite.class)
final class CallSitePatch {
    @Replace volatile MethodHandle target;

    private native void checkTargetChange(MethodHandle next);

    @Replace
    MethodHandle makeDynamicInvoker() {
        return new BoxedHandle(target.type(), arguments -> BoxedHandle.call(target, arguments));
    }

    @Replace
    private MethodHandle makeUninitializedCallSite(MethodType type) {
        return new BoxedHandle(java.util.Objects.requireNonNull(type), arguments -> {
            throw new IllegalStateException("uninitialized call site");
        });
    }

    @Replace
    MethodHandle getTargetVolatile() {
        return target;
    }

    @Replace
    void setTargetVolatile(MethodHandle next) {
        checkTargetChange(next);
        target = next;
    }

    @Replace
    void setTargetNormal(MethodHandle next) {
        setTargetVolatile(next);
    }

    @Patch(MethodHandleNatives.CallSiteContext.class)
    static final class ContextPatch {
        @Replace
        static MethodHandleNatives.CallSiteContext make(CallSite site) {
            return null;
        }
    }
}
