package java.util.regex;

import nanocoat.internal.Add;
import nanocoat.internal.Fact;
import nanocoat.internal.LeftOutError;
import nanocoat.internal.Original;
import nanocoat.internal.Patch;
import nanocoat.internal.Replace;

/** The tables behind rare constructs are kept only if a pattern has one, or is computed. */
@Patch(Pattern.class)
final class PatternPatch {
    @Add
    @Fact("keep java.util.regex.Pattern")
    static native boolean isWhole();

    @Add
    @Fact("regex names")
    private static native boolean usesNames();

    @Add
    static boolean hasNames() {
        return usesNames() || isWhole();
    }

    @Add
    static LeftOutError leftOut(String what) {
        return LeftOutError.needs(what + " in regular expressions", "--keep java.util.regex.Pattern");
    }

    @Add
    @Fact("deserialization")
    private static native boolean mayBeUncompiled();

    @Original("matcher")
    private native Matcher compileAndMatch(CharSequence text);

    /** A program whose patterns were all compiled at merge time needs no parser. */
    @Replace
    public Matcher matcher(CharSequence text) {
        return mayBeUncompiled() ? compileAndMatch(text) : new Matcher((Pattern) (Object) this, text);
    }

    @Original("N")
    private native int namedCharacter();

    @Replace
    private int N() {
        if (hasNames()) return namedCharacter();
        throw leftOut("the table of characters' names");
    }

    @Original("normalize")
    private static native String withEquivalents(String pattern);

    @Replace
    private static String normalize(String pattern) {
        if (isWhole()) return withEquivalents(pattern);
        throw leftOut("canonical equivalence");
    }

    @Patch(name = "java/util/regex/Pattern$NFCCharProperty")
    static final class ComposedPatch {
        @Original("match")
        private native boolean matchComposed(Matcher matcher, int at, CharSequence text);

        @Replace
        boolean match(Matcher matcher, int at, CharSequence text) {
            if (isWhole()) return matchComposed(matcher, at, text);
            throw leftOut("canonical equivalence");
        }
    }

    @Patch(Pattern.Node.class)
    static final class NodePatch {
        private Pattern.Node next;

        /** Without reading the two nodes that all patterns share, so that patterns can be compiled at merge time. */
        @Replace
        boolean study(Pattern.TreeInfo info) {
            Object self = this;
            return self == Pattern.accept || self == Pattern.lastAccept || next == null ? info.deterministic
                                                                                        : next.study(info);
        }
    }

    @Patch(CharPredicates.class)
    static final class PredicatesPatch {
        @Original("forUnicodeScript")
        private static native Pattern.CharPredicate ofScript(String name);

        @Original("forUnicodeBlock")
        private static native Pattern.CharPredicate ofBlock(String name);

        @Replace
        static Pattern.CharPredicate forUnicodeScript(String name) {
            if (hasNames()) return ofScript(name);
            throw leftOut("the table of scripts");
        }

        @Replace
        static Pattern.CharPredicate forUnicodeBlock(String name) {
            if (hasNames()) return ofBlock(name);
            throw leftOut("the table of blocks");
        }
    }
}
