package nanocoat.internal;

/** The runtime or the merger reads and writes this field, so the analysis assumes nothing of it. */
public @interface Opaque {}
