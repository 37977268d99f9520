package nanocoat.internal;

import java.util.Properties;

/** The system properties: the defaults, then those of the build, then those of NANOCOAT_OPTIONS. */
public final class Settings {
    /** No such folder exists. The few files of the JDK that the class library reads come from the ROM. */
    public static final String JAVA_HOME = "/nanocoat";

    /** Unless the build has set these, it has left out the code that would heed them. */
    private static final String[] FOLDED = {
            "file.encoding", "line.separator", "user.language", "user.country", "java.util.secureRandomSeed"};

    private static final String[] DEFAULTS = {
        "file.encoding", "UTF-8", "native.encoding", "UTF-8", "sun.jnu.encoding", "UTF-8",
        "file.separator", "/", "path.separator", ":", "line.separator", "\n",
        "user.language", "en", "user.country", "US",
        "java.home", JAVA_HOME, "java.io.tmpdir", "/tmp",
        "java.class.path", "", "java.library.path", "", "sun.boot.library.path", "",
        "java.class.version", "61.0", "java.specification.version", "17", "java.vm.specification.version", "17",
        "java.specification.name", "Java Platform API Specification", "java.specification.vendor", "Oracle Corporation",
        "java.vm.specification.name", "Java Virtual Machine Specification",
        "java.vm.specification.vendor", "Oracle Corporation",
        "java.vm.name", "NanoCoat", "java.vm.vendor", "NanoCoat", "java.vm.info", "ahead of time",
        "java.runtime.name", "NanoCoat Runtime Environment", "java.vendor.url", "",
        "sun.arch.data.model", Platform.is64Bit() ? "64" : "32",
        "sun.cpu.endian", Platform.isBigEndian() ? "big" : "little",
        "sun.io.unicode.encoding", Platform.isBigEndian() ? "UnicodeBig" : "UnicodeLittle"
    };

    /** In the order of nc_posix_system_text. */
    private static final String[] FROM_THE_SYSTEM = {
            "user.dir", "user.name", "user.home", "os.name", "os.version", "os.arch"};

    private Settings() {}

    /** The system properties as the program started with them. */
    @Cold
    public static Properties initial() {
        Properties properties = new Properties(64);
        for (int i = 0; i < DEFAULTS.length; i += 2) properties.put(DEFAULTS[i], DEFAULTS[i + 1]);
        for (int i = 0; i < FROM_THE_SYSTEM.length; i++) {
            long address = Posix.systemText(i);
            String value = address == 0 ? "?" : Memory.cString(address);
            properties.put(FROM_THE_SYSTEM[i], value.equals("x86_64") ? "amd64" : value);
        }
        Metadata built = Metadata.global(Section.PROPERTIES);
        for (String key; (key = built.string()) != null; ) properties.put(key, built.string());
        properties.putIfAbsent("java.runtime.version", properties.get("java.version"));
        properties.putIfAbsent("java.vm.version", properties.get("java.version"));
        for (int i = 0; Vm.option(i) != 0; i++) {
            String option = Memory.cString(Vm.option(i));
            int equals = option.indexOf('=');
            if (option.startsWith("-D")) properties.put(keyOf(option), equals < 0 ? "" : option.substring(equals + 1));
        }
        return properties;
    }

    private static String keyOf(String option) {
        int equals = option.indexOf('=');
        return option.substring(2, equals < 0 ? option.length() : equals);
    }

    /** Null if the key is not there. */
    private static String builtValue(String key) {
        Metadata built = Metadata.global(Section.PROPERTIES);
        for (String next; (next = built.string()) != null; ) {
            String value = built.string();
            if (next.equals(key)) return value;
        }
        return null;
    }

    private static boolean restatesDefault(String option) {
        for (int i = 0; i < DEFAULTS.length; i += 2) {
            if (option.equals("-D" + DEFAULTS[i] + "=" + DEFAULTS[i + 1])) return true;
        }
        return false;
    }

    @Cold
    static void checkOptions() {
        for (int i = 0; Vm.option(i) != 0; i++) {
            String option = Memory.cString(Vm.option(i));
            for (String folded : FOLDED) {
                if (keyOf(option).equals(folded) && builtValue(folded) == null && !restatesDefault(option)) {
                    System.err.println("nanocoat: NANOCOAT_OPTIONS: " + folded
                            + " was fixed when this program was built: build it with " + option);
                    Posix.exit(1);
                }
            }
        }
    }

    /** For a property whose code is kept only under the fact "setting KEY". */
    @Cold
    public static LeftOutError leftOut(String key) {
        return LeftOutError.needs("the code that heeds " + key, "-D" + key + "=" + System.getProperty(key));
    }
}
