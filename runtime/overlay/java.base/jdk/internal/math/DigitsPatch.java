package jdk.internal.math;

import nanocoat.internal.Patch;
import nanocoat.internal.Replace;

@Patch(FDBigInteger.class)
final class DigitsPatch {
    public native String toHexString();

    /** Only a debugger calls this, but it would bring BigInteger into every program that prints a double. */
    @Replace
    public String toString() {
        return toHexString();
    }
}
