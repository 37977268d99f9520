package nanocoat.internal;

/** The static method needs nothing that its class's initialiser does, so a call of it does not run that. */
public @interface Unguarded {}
