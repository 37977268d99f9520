package nanocoat.internal;

/** The native method returns whether the program has a feature. The merger drops the code for the other answer. */
public @interface Fact {
    String value();
}
