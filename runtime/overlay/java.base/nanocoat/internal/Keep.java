package nanocoat.internal;

/**
 * Once the method is reachable, these are kept for reflection. The patterns are those of --keep, in which {language}
 * stands for each language that the program names, alone or with a region.
 */
public @interface Keep {
    String[] value();
}
