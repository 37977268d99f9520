package java.security;

import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLContextSpi;
import nanocoat.internal.*;

/**
 * The merger keeps the algorithms of a kind once their interface is called, but it sees no call to an interface that
 * has no instances. So one small algorithm of each kind is always kept.
 */
@Patch(Provider.Service.class)
final class ServicePatch {
    @Original("getImplClass")
    private native Class<?> findKeptClass() throws NoSuchAlgorithmException;

    @Replace
    @Keep({
        "com.sun.crypto.provider.AESKeyGenerator#<init>",
        "com.sun.crypto.provider.ARCFOURCipher#<init>",
        "com.sun.crypto.provider.DESKeyFactory#<init>",
        "com.sun.crypto.provider.DHKeyAgreement#<init>",
        "com.sun.crypto.provider.DHKeyPairGenerator#<init>",
        "com.sun.crypto.provider.DHParameterGenerator#<init>",
        "com.sun.crypto.provider.HmacSHA1#<init>",
        "com.sun.crypto.provider.JceKeyStore#<init>",
        "sun.security.provider.DSA$SHA1withDSA#<init>",
        "sun.security.provider.DSAKeyFactory#<init>",
        "sun.security.provider.DSAParameters#<init>",
        "sun.security.provider.MD5#<init>",
        "sun.security.provider.SecureRandom#<init>",
        "sun.security.provider.X509Factory#<init>",
        "sun.security.provider.certpath.CollectionCertStore#<init>",
        "sun.security.provider.certpath.PKIXCertPathValidator#<init>",
        "sun.security.provider.certpath.SunCertPathBuilder#<init>",
        "sun.security.ssl.KeyManagerFactoryImpl$SunX509#<init>",
        "sun.security.ssl.TrustManagerFactoryImpl$SimpleFactory#<init>"
    })
    private Class<?> getImplClass() throws NoSuchAlgorithmException {
        return findKeptClass();
    }

    /** No kind of TLS is small, so it waits until the program asks for one. */
    @Patch(SSLContext.class)
    static final class TlsPatch {
        private SSLContextSpi contextSpi;
        private Provider provider;
        private String protocol;

        @Replace
        @Keep("sun.security.ssl.SSLContextImpl$TLSContext#<init>")
        TlsPatch(SSLContextSpi contextSpi, Provider provider, String protocol) {
            this.contextSpi = contextSpi;
            this.provider = provider;
            this.protocol = protocol;
        }
    }
}
