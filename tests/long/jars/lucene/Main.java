import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.Version;

/** Builds an index on disk, and searches it. */
public class Main {
    public static void main(String[] args) throws Exception {
        String[] words = "running foxes jumped over lazy dogs while quick cats watched birds".split(" ");
        Directory folder = FSDirectory.open(Files.createTempDirectory(Path.of("."), "index").toFile());
        try (IndexWriter writer =
                new IndexWriter(folder, new IndexWriterConfig(Version.LATEST, new EnglishAnalyzer()))) {
            java.util.Random random = new java.util.Random(1);
            for (int i = 0; i < 500; i++) {
                Document document = new Document();
                document.add(new TextField("text", String.join(" ",
                        random.ints(6, 0, words.length).mapToObj(k -> words[k]).toList()), Field.Store.YES));
                writer.addDocument(document);
            }
        }
        IndexSearcher searcher = new IndexSearcher(DirectoryReader.open(folder));
        for (String query : new String[] {"run AND fox", "\"lazy dog\" -cat", "wach~ bir*"}) {
            for (ScoreDoc hit
                    : searcher.search(new QueryParser("text", new EnglishAnalyzer()).parse(query), 3).scoreDocs) {
                System.out.println(hit.doc + " " + hit.score + " " + searcher.doc(hit.doc).get("text"));
            }
        }
    }
}
