import clojure.java.api.Clojure;
import clojure.lang.IFn;

/** Starts a language's runtime, which loads its compiled library by name, and calls into it. */
public class Main {
    private static IFn core(String name) {
        return Clojure.var("clojure.core", name);
    }

    public static void main(String[] args) {
        Object words = Clojure.read("[:a \"b\" 1/3 :a {:k #{2.5}} 12345678901234567890 :a]");
        System.out.println(core("pr-str").invoke(core("frequencies").invoke(words)));
        System.out.println(
                core("reduce").invoke(core("*'"), core("map").invoke(core("inc"), core("range").invoke(30))));
    }
}
