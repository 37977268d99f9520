package nanocoat.internal;

/** A call of this native method is a call of the program's main method. */
public @interface MainMethod {}
