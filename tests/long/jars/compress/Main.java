import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.ArchiveOutputStream;
import org.apache.commons.compress.archivers.ArchiveStreamFactory;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** Packs archives in several formats, and unpacks them by their signatures. */
public class Main {
    public static void main(String[] args) throws Exception {
        byte[] text = "the quick brown fox ".repeat(500).getBytes();
        for (String archiver : new String[] {"tar", "zip"}) {
            for (String compressor : new String[] {"gz", "bzip2", "xz", "snappy-framed"}) {
                ByteArrayOutputStream packed = new ByteArrayOutputStream();
                try (ArchiveOutputStream out = new ArchiveStreamFactory().createArchiveOutputStream(
                        archiver, new CompressorStreamFactory().createCompressorOutputStream(compressor, packed))) {
                    TarArchiveEntry tarEntry = new TarArchiveEntry("café.txt");
                    tarEntry.setSize(text.length);
                    out.putArchiveEntry(archiver.equals("tar") ? tarEntry : new ZipArchiveEntry("café.txt"));
                    out.write(text);
                    out.closeArchiveEntry();
                }
                InputStream plain = new CompressorStreamFactory().createCompressorInputStream(
                        new ByteArrayInputStream(packed.toByteArray()));
                ArchiveInputStream in =
                        new ArchiveStreamFactory().createArchiveInputStream(new BufferedInputStream(plain));
                ArchiveEntry entry = in.getNextEntry();
                System.out.println(compressor + " " + entry.getName() + " "
                        + java.util.Arrays.equals(text, in.readAllBytes()));
            }
        }
    }
}
