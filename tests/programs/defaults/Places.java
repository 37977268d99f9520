import java.io.File;

/** How programs find out where they are. */
public class Places {
    public static void main(String[] args) throws Exception {
        File home = new File(Places.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        System.out.println(home.exists() + " " + String.class.getProtectionDomain().getCodeSource());
        ClassLoader loader = Places.class.getClassLoader();
        for (String name : new String[] {"data", "data/deep/", "data/none", "Places.class", "Absent.class"}) {
            System.out.println(name + " " + (loader.getResource(name) != null));
        }
    }
}
