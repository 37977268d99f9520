package java.security;

import nanocoat.internal.*;

/** There is never a security manager, so all code is privileged. */
@Patch(name = "java/security/AccessController")
@SuppressWarnings("removal")
final class AccessControllerPatch {
    @Replace
    public static <T> T doPrivileged(PrivilegedAction<T> action) {
        return action.run();
    }

    @Replace
    public static <T> T doPrivileged(PrivilegedAction<T> action, AccessControlContext context) {
        return action.run();
    }

    @Replace
    public static <T> T doPrivileged(
            PrivilegedAction<T> action, AccessControlContext context, Permission... permissions) {
        return action.run();
    }

    @Replace
    public static <T> T doPrivilegedWithCombiner(PrivilegedAction<T> action) {
        return action.run();
    }

    @Replace
    public static <T> T doPrivileged(PrivilegedExceptionAction<T> action) throws PrivilegedActionException {
        try {
            return action.run();
        } catch (RuntimeException unchecked) {
            throw unchecked;
        } catch (Exception checked) {
            throw new PrivilegedActionException(checked);
        }
    }

    @Replace
    public static <T> T doPrivileged(PrivilegedExceptionAction<T> action, AccessControlContext context)
            throws PrivilegedActionException {
        return doPrivileged(action);
    }

    @Replace
    public static <T> T doPrivileged(PrivilegedExceptionAction<T> action, AccessControlContext context,
            Permission... permissions) throws PrivilegedActionException {
        return doPrivileged(action);
    }

    @Replace
    public static <T> T doPrivilegedWithCombiner(PrivilegedExceptionAction<T> action) throws PrivilegedActionException {
        return doPrivileged(action);
    }

    @Replace
    public static AccessControlContext getContext() {
        return new AccessControlContext(null, true);
    }

    @Replace
    static AccessControlContext getInheritedAccessControlContext() {
        return null;
    }

    @Replace
    public static void checkPermission(Permission permission) {}

    @Patch(sun.security.util.Debug.class)
    static final class DebugPatch {
        static {}

        @Replace
        public static boolean isOn(String option) {
            return false;
        }
    }
}
