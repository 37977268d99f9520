import java.io.StringReader;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.w3c.dom.Document;
import org.w3c.dom.ls.DOMImplementationLS;
import org.xml.sax.InputSource;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Validates against a schema with the parser that JAXP finds on the class path. */
public class Main {
    public static void main(String[] args) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        System.out.println(factory.getClass().getName());
        factory.setNamespaceAware(true);
        factory.setSchema(SchemaFactory.newInstance(javax.xml.XMLConstants.W3C_XML_SCHEMA_NS_URI)
                .newSchema(new StreamSource(new StringReader("""
                        <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="days"><complexType><sequence>
                        <element name="day" type="date" maxOccurs="3"/></sequence>
                        <attribute name="unit" default="d"/></complexType></element></schema>"""))));
        DocumentBuilder builder = factory.newDocumentBuilder();
        builder.setErrorHandler(new DefaultHandler() {
            @Override
            public void error(SAXParseException e) {
                System.out.println(e.getColumnNumber() + ": " + e.getMessage());
            }
        });
        Document days = builder.parse(
                new InputSource(new StringReader("<days><day>2020-02-29</day><day>2021-02-29</day><x/></days>")));
        System.out.println(((DOMImplementationLS) days.getImplementation()).createLSSerializer().writeToString(days));
    }
}
