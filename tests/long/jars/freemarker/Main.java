import freemarker.template.Configuration;
import freemarker.template.Template;
import java.io.OutputStreamWriter;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/** Renders a template over beans. */
public class Main {
    public static class Item {
        public String getName() {
            return "fig & <pear>";
        }

        public double price(int count) {
            return count * 1234.5;
        }

        public LocalDate getSold() {
            return LocalDate.of(2020, 2, 29);
        }
    }

    public static void main(String[] args) throws Exception {
        new Template("page.ftlh", """
                <#macro row item n>${n}. ${item.name?cap_first} ${item.price(n)} ${item.sold.dayOfWeek}</#macro>
                <#list items as item><@row item item?counter/><#sep>; </#list>
                ${"2020-02-03"?date.iso?string("EEEE d MMMM")} ${missing!"none"} ${(1..4)?reverse?join("-")}
                """, new Configuration(Configuration.VERSION_2_3_23))
                .process(Map.of("items", List.of(new Item(), new Item())), new OutputStreamWriter(System.out));
    }
}
