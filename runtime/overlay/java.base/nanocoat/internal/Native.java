package nanocoat.internal;

/** Binds a native method to a C function that runtime/include/nanocoat/natives.h declares. */
public @interface Native {
    String value();

    /** Whether it can throw or call Java code, so that stack traces need the call site. */
    boolean throwing() default false;

    /** The optional file in runtime/natives/ that defines it, without the extension. */
    String part() default "";
}
