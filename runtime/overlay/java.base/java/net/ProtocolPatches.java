package java.net;

import java.io.IOException;
import nanocoat.internal.*;

/**
 * Any program can parse the URLs of all protocols. The clients for those that go over the network are large, and each
 * URL.openStream would reach them, so they wait for an option.
 */
final class ProtocolPatches {
    private ProtocolPatches() {}

    @Fact("keep java.net.HttpURLConnection")
    static native boolean hasClients();

    static LeftOutError leftOut(URL url) {
        return LeftOutError.needs("the client for " + url.getProtocol() + " URLs", "--keep java.net.HttpURLConnection");
    }

    @Patch(name = "java/net/URL$DefaultFactory")
    static final class FactoryPatch {
        @Replace
        public URLStreamHandler createURLStreamHandler(String protocol) {
            return switch (protocol) {
                case Resources.PROTOCOL -> new Resources.Handler();
                case "file" -> new sun.net.www.protocol.file.Handler();
                case "jar" -> new sun.net.www.protocol.jar.Handler();
                case "http" -> new sun.net.www.protocol.http.Handler();
                case "https" -> new sun.net.www.protocol.https.Handler();
                case "ftp" -> new sun.net.www.protocol.ftp.Handler();
                case "mailto" -> new sun.net.www.protocol.mailto.Handler();
                default -> null;
            };
        }
    }

    @Patch(sun.net.www.protocol.http.Handler.class)
    static final class HttpPatch {
        @Original("openConnection")
        private native URLConnection connectHttp(URL url, Proxy proxy) throws IOException;

        @Replace
        protected URLConnection openConnection(URL url, Proxy proxy) throws IOException {
            if (hasClients()) return connectHttp(url, proxy);
            throw leftOut(url);
        }
    }

    @Patch(sun.net.www.protocol.https.Handler.class)
    static final class HttpsPatch {
        @Original("openConnection")
        private native URLConnection connectHttps(URL url, Proxy proxy) throws IOException;

        @Replace
        protected URLConnection openConnection(URL url, Proxy proxy) throws IOException {
            if (hasClients()) return connectHttps(url, proxy);
            throw leftOut(url);
        }
    }

    @Patch(sun.net.www.protocol.ftp.Handler.class)
    static final class FtpPatch {
        @Original("openConnection")
        private native URLConnection connectFtp(URL url, Proxy proxy) throws IOException;

        @Replace
        protected URLConnection openConnection(URL url, Proxy proxy) throws IOException {
            if (hasClients()) return connectFtp(url, proxy);
            throw leftOut(url);
        }
    }

    @Patch(sun.net.www.protocol.mailto.Handler.class)
    static final class MailPatch {
        @Original("openConnection")
        private native URLConnection connectMail(URL url);

        @Replace
        public URLConnection openConnection(URL url) {
            if (hasClients()) return connectMail(url);
            throw leftOut(url);
        }
    }
}
