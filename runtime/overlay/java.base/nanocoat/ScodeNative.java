package nanocoat;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Makes a static method provide a native method of a Sedona kit. Sedona's {@code bool}, {@code int}, {@code long},
 * {@code float} and {@code double} are Java's, {@code Str} is {@link String} or {@link Address}, and any other
 * reference is an {@link Address}. A native that is not static takes its object first.
 */
@Target(ElementType.METHOD)
public @interface ScodeNative {
    /** The native's qualified name, as in {@code "kit::Type.method"}. */
    String value();
}
