package java.lang;

/** What code from javac 21 and later throws when no pattern of an exhaustive switch applies. */
public final class MatchException extends RuntimeException {
    private static final long serialVersionUID = 0;

    public MatchException(String message, Throwable cause) {
        super(message, cause);
    }
}
