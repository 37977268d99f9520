import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.apache.velocity.VelocityContext;
import org.apache.velocity.app.VelocityEngine;

/** Renders a template that calls methods of the JDK's classes. */
public class Main {
    public static void main(String[] args) {
        VelocityContext context = new VelocityContext();
        context.put("names", new ArrayList<>(List.of("ann", "bo")));
        StringWriter page = new StringWriter();
        new VelocityEngine().evaluate(context, page, "page", """
                #macro(shout $word)$word.toUpperCase().concat("!")#end
                #foreach($name in $names)$foreach.count/$names.size() #shout($name) $name.length()
                #end
                #set($map = {"a": 1.5})$map.a $map.containsKey("b") $names.empty""");
        System.out.println(page);
    }
}
