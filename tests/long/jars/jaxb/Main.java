import java.io.StringReader;
import java.util.List;
import javax.xml.bind.JAXBContext;
import javax.xml.bind.Marshaller;
import javax.xml.bind.annotation.XmlAttribute;
import javax.xml.bind.annotation.XmlElement;
import javax.xml.bind.annotation.XmlRootElement;

/** Binds XML to annotated classes. The library tries to define accessor classes, and falls back on reflection. */
public class Main {
    static class Line {
        @XmlAttribute int count;
        @XmlElement String item;
    }

    @XmlRootElement
    static class Order {
        @XmlAttribute java.math.BigDecimal total;
        @XmlElement(name = "line") List<Line> lines;
    }

    public static void main(String[] args) throws Exception {
        JAXBContext context = JAXBContext.newInstance(Order.class);
        Order order = (Order) context.createUnmarshaller().unmarshal(
                new StringReader("<order total='1.50'><line count='2'><item>fig</item></line><line/></order>"));
        order.lines.get(1).item = "pear";
        Marshaller marshaller = context.createMarshaller();
        marshaller.setProperty(Marshaller.JAXB_FORMATTED_OUTPUT, true);
        marshaller.marshal(order, System.out);
    }
}
