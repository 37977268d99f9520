package nanocoat.internal;

/**
 * Marks a class, whose name ends in Patch, as changes to a class of the JDK. Wherever the overlay names the patch, the
 * merger reads the patched class. A member that is neither replaced nor added stands for the one that the JDK declares,
 * and lends it its annotations. A static initialiser replaces the original.
 */
public @interface Patch {
    Class<?> value() default void.class;

    /** The internal name, for a class that the source cannot name. */
    String name() default "";
}
