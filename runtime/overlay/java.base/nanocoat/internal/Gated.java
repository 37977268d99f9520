package nanocoat.internal;

/** The service providers of these modules are kept only if the program has the feature "module NAME". */
public @interface Gated {
    String[] value();
}
