import com.thoughtworks.xstream.XStream;
import com.thoughtworks.xstream.io.xml.DomDriver;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Writes a cyclic graph of objects as XML, and reads it back. */
public class Main {
    static class Person {
        final String name;
        final LocalDate born;
        final List<Person> friends = new ArrayList<>();

        Person(String name, LocalDate born) {
            this.name = name;
            this.born = born;
        }
    }

    public static void main(String[] args) {
        Person ann = new Person("Ann & <co>", LocalDate.of(1990, 1, 2));
        ann.friends.add(new Person("Bo", null));
        ann.friends.get(0).friends.add(ann);
        XStream xstream = new XStream(new DomDriver());
        xstream.allowTypes(new Class<?>[] {Person.class});
        String xml = xstream.toXML(ann);
        Person copy = (Person) xstream.fromXML(xml);
        System.out.println(xml + "\n" + copy.born + " " + (copy.friends.get(0).friends.get(0) == copy));
    }
}
