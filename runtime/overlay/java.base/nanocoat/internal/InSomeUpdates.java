package nanocoat.internal;

/** Not every update of the JDK has the method. Where it is absent, this replacement is dropped. */
public @interface InSomeUpdates {}
