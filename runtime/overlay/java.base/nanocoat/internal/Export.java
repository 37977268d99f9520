package nanocoat.internal;

/** Makes a method of {@link Exports} the C function of this name. */
public @interface Export {
    String value();

    /** The feature without which nothing calls it. */
    String when() default "";
}
