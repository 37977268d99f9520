package nanocoat.internal;

/** The merger makes this reachable for --profile-generate, and binds branches and calls to its C function. */
final class Profile {
    private Profile() {}

    @Native("nc_count") static native int count(int site, int outcome);
}
