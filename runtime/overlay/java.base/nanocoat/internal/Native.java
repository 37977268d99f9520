package nanocoat.internal;

/**
 * Binds a native method to a C function that runtime/include/nanocoat/natives.h declares. Unless the core defines it, a
 * class C has its functions in runtime/natives/nanocoat_C.c, or for a system S in runtime/natives/S/nanocoat_C_S.c.
 */
public @interface Native {
    String value();

    /** Whether it can throw or call Java code, so that stack traces need the call site. */
    boolean throwing() default false;
}
