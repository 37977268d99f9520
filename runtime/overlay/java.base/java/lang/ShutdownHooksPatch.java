package java.lang;

import java.util.Set;
import nanocoat.internal.Add;
import nanocoat.internal.Fact;
import nanocoat.internal.Original;
import nanocoat.internal.Patch;
import nanocoat.internal.Replace;
import nanocoat.internal.Vm;

/** The JDK's own hooks, such as the one that closes log handlers, leave a program single-threaded. */
@Patch(ApplicationShutdownHooks.class)
final class ShutdownHooksPatch {
    private static java.util.IdentityHashMap<Thread, Thread> hooks;

    @Add
    @Fact("application calls java.lang.Runtime.addShutdownHook")
    private static native boolean applicationHasHooks();

    @Original("runHooks")
    private static native void runOnThreads();

    @Replace
    static void runHooks() {
        if (Vm.hasThreads() || applicationHasHooks()) {
            runOnThreads();
            return;
        }
        Set<Thread> due = hooks.keySet();
        hooks = null;
        for (Thread hook : due) hook.run();
    }
}
