package nanocoat.internal;

/** The method seldom runs, so it and what only it calls are compiled for size. */
public @interface Cold {}
