package nanocoat.internal;

/** The member is new. Reflection and stack traces do not show it. */
public @interface Add {}
