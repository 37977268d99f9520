package nanocoat.internal;

/** This native declaration stands for the JDK's own body of a method that the patch replaces. */
public @interface Original {
    String value();
}
