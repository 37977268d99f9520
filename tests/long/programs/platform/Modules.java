import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.logging.ConsoleHandler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.random.RandomGeneratorFactory;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.stream.XMLInputFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import javax.xml.xpath.XPathFactory;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** An everyday use of each of the JDK's other modules. */
public class Modules {
    public static class Bean {
        public String getName() {
            return "bean";
        }
    }

    private static void xml() throws Exception {
        var builder = DocumentBuilderFactory.newInstance().newDocumentBuilder();
        var document = builder.parse(new InputSource(new StringReader("<a><b n='1'>é</b><b n='2'/></a>")));
        System.out.println(XPathFactory.newInstance().newXPath().evaluate("concat(sum(//@n), /a/b[1])", document));
        StringWriter text = new StringWriter();
        TransformerFactory.newInstance().newTransformer().transform(new DOMSource(document), new StreamResult(text));
        System.out.println(text);
        System.out.println(XMLInputFactory.newInstance().createXMLStreamReader(new StringReader("<c/>")).nextTag());
        try {
            builder.parse(new InputSource(new StringReader("<a></b>")));
        } catch (SAXException e) {
            System.out.println(e.getMessage());
        }
    }

    private static void logging() {
        System.setProperty("java.util.logging.SimpleFormatter.format", "%4$s %2$s: %5$s%n");
        Logger log = Logger.getLogger("test");
        log.addHandler(new ConsoleHandler() {{ setOutputStream(System.out); }});
        log.log(Level.parse("WARNING"), "{0} of {1}", new Object[] {1234.5, "two"});
        System.getLogger("test").log(System.Logger.Level.INFO, "from the system's logger");
    }

    public static void main(String[] args) throws Exception {
        xml();
        logging();
        for (PropertyDescriptor property : Introspector.getBeanInfo(Bean.class).getPropertyDescriptors()) {
            System.out.println(property.getName() + " " + property.getReadMethod().invoke(new Bean()));
        }
        System.out.println(java.sql.Timestamp.valueOf("2020-02-29 01:02:03.4").toLocalDateTime());
        System.out.println(RandomGeneratorFactory.of("Xoshiro256PlusPlus").create(7).nextLong());
        Path zip = Files.createTempDirectory(Path.of("."), "zip").resolve("a.zip");
        try (FileSystem inside = FileSystems.newFileSystem(zip, Map.of("create", "true"))) {
            System.out.println(Files.readString(Files.writeString(inside.getPath("f"), "zipped")));
        }
    }
}
