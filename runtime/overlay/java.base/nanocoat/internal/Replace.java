package nanocoat.internal;

/** The method takes the place of the JDK's. A field gives the JDK's its own modifiers and constant. */
public @interface Replace {
    /** The JDK's name for it, where javac would not let the patch use that. */
    String as() default "";
}
