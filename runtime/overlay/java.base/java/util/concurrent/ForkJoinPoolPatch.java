package java.util.concurrent;

import nanocoat.internal.Patch;
import nanocoat.internal.Unguarded;

/** Every wait on a condition comes through here, and must not start the common pool. */
@Patch(ForkJoinPool.class)
final class ForkJoinPoolPatch {
    @Unguarded public static native void managedBlock(ForkJoinPool.ManagedBlocker blocker);
    @Unguarded private static native void unmanagedBlock(ForkJoinPool.ManagedBlocker blocker);
}
