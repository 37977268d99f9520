package java.util.jar;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.util.zip.ZipFile;
import jdk.internal.access.JavaUtilZipFileAccess;
import nanocoat.internal.*;

/** Any URL may be of a JAR. Only a signed one needs the security providers, so reading JARs does not bring them in. */
@Patch(JarFile.class)
final class JarFilePatch extends ZipFile {
    private static JavaUtilZipFileAccess JUZFA;

    private SoftReference<Manifest> manRef;
    private boolean verify;

    private JarFilePatch() throws IOException {
        super("");
    }

    private native JarEntry getManEntry();

    @Original("maybeInstantiateVerifier")
    private native void prepareVerifier() throws IOException;

    @Original("getManifestFromReference")
    private native Manifest manifestWithVerifier() throws IOException;

    @Replace
    private void maybeInstantiateVerifier() throws IOException {
        if (SecurityProviders.areUsed()) {
            prepareVerifier();
        } else if (verify && JUZFA.getManifestName((JarFile) (Object) this, true) != null) {
            throw SecurityProviders.leftOut("the check of the signed JAR " + getName());
        } else {
            verify = false;
        }
    }

    @Replace
    private Manifest getManifestFromReference() throws IOException {
        if (SecurityProviders.areUsed()) return manifestWithVerifier();
        Manifest manifest = manRef == null ? null : manRef.get();
        JarEntry entry = manifest == null ? getManEntry() : null;
        if (entry == null) return manifest;
        try (InputStream text = super.getInputStream(entry)) {
            manifest = new Manifest(text, getName());
        }
        manRef = new SoftReference<>(manifest);
        return manifest;
    }
}
