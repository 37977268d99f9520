import com.google.inject.AbstractModule;
import com.google.inject.Guice;
import com.google.inject.ImplementedBy;
import com.google.inject.Injector;
import com.google.inject.Provides;
import com.google.inject.name.Names;
import java.util.List;
import javax.inject.Inject;
import javax.inject.Named;
import javax.inject.Provider;
import javax.inject.Singleton;

/** Wires objects together by their annotations. */
public class Main {
    @ImplementedBy(Counter.class)
    interface Source {
        int next();
    }

    @Singleton
    static class Counter implements Source {
        @Inject @Named("start") private int value;

        @Override
        public int next() {
            return value++;
        }
    }

    static class Report {
        @Inject
        Report(Provider<Source> source, List<String> names) {
            for (String name : names) System.out.println(source.get().next() + " " + name);
        }
    }

    public static void main(String[] args) {
        Injector injector = Guice.createInjector(new AbstractModule() {
            @Override
            protected void configure() {
                bindConstant().annotatedWith(Names.named("start")).to("41");
            }

            @Provides
            List<String> names() {
                return List.of("ann", "bo");
            }
        });
        injector.getInstance(Report.class);
    }
}
