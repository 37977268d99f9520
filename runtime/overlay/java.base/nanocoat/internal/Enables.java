package nanocoat.internal;

/** Once the method is reachable, the program has these features. */
public @interface Enables {
    String[] value();
}
