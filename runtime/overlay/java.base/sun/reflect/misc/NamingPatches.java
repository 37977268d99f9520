package sun.reflect.misc;

import java.nio.file.FileSystem;
import java.util.Map;
import nanocoat.internal.Enables;
import nanocoat.internal.Keep;
import nanocoat.internal.Patch;
import nanocoat.internal.Replace;

/** Where the JDK reflects on classes that the merger cannot tell from its code. */
final class NamingPatches {
    private NamingPatches() {}

    @Patch(sun.util.calendar.CalendarSystem.class)
    static final class CalendarPatch {
        @Keep("sun.util.calendar.JulianCalendar#<init>")
        public static native sun.util.calendar.CalendarSystem forName(String name);
    }

    @Patch(sun.security.x509.OIDMap.class)
    static final class ExtensionsPatch {
        @Keep("sun.security.x509.*Extension#<init>")
        public static native Class<?> getClass(sun.security.util.ObjectIdentifier id);
    }

    @Patch(java.net.URLConnection.class)
    static final class ContentPatch {
        @Keep("sun.net.www.content.text.*#<init>")
        private native java.net.ContentHandler lookupContentHandlerClassFor(String type);
    }

    @Patch(java.util.concurrent.ForkJoinTask.class)
    static final class TaskPatch {
        @Enables("exception copies") private native Throwable getThrowableException();
    }

    @Patch(sun.net.www.protocol.http.HttpURLConnection.class)
    static final class HttpPatch {
        @Enables("exception copies") private native java.io.IOException getChainedException(java.io.IOException first);
    }

    @Patch(name = "jdk/internal/net/http/FilterFactory")
    static final class FiltersPatch {
        @Keep("jdk.internal.net.http.*Filter#<init>") native java.util.LinkedList<?> getFilterChain();
    }

    /** No program calls into the module of the zip file system, which is found as a service. */
    @Patch(java.nio.file.FileSystems.class)
    static final class ZipFilesPatch {
        @Enables("module jdk.zipfs")
        public static native FileSystem newFileSystem(java.nio.file.Path file, Map<?, ?> options, ClassLoader loader);

        @Enables("module jdk.zipfs")
        public static native FileSystem newFileSystem(java.net.URI uri, Map<?, ?> options, ClassLoader loader);
    }

    @Patch(name = "sun/misc/Unsafe")
    static final class OffsetsPatch {
        @Enables("field offsets") public native long objectFieldOffset(java.lang.reflect.Field field);
    }

    /** Beans and JMX call methods through a class that the original defines at run time. */
    @Patch(MethodUtil.class)
    static final class TrampolinePatch {
        static {}

        @Replace
        public static Object invoke(java.lang.reflect.Method method, Object receiver, Object[] arguments)
                throws ReflectiveOperationException {
            return method.invoke(receiver, arguments);
        }
    }
}
