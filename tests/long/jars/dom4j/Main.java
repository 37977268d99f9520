import org.dom4j.Document;
import org.dom4j.DocumentHelper;
import org.dom4j.Node;
import org.dom4j.io.OutputFormat;
import org.dom4j.io.XMLWriter;

/** Parses with the JDK's parser, queries with XPath and prints. */
public class Main {
    public static void main(String[] args) throws Exception {
        Document shelf = DocumentHelper.parseText(
                "<shelf><book year='1999'>A &amp; B</book><book year='2005'><![CDATA[<C>]]></book></shelf>");
        shelf.getRootElement().addElement("book").addAttribute("year", "2020").addText("Dé");
        for (Node book : shelf.selectNodes("//book[@year > 2000]")) System.out.println(book.getUniquePath());
        System.out.println(shelf.valueOf("sum(//@year) div count(//book)"));
        new XMLWriter(System.out, OutputFormat.createPrettyPrint()).write(shelf);
    }
}
