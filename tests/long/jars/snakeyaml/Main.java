import java.util.List;
import org.yaml.snakeyaml.Yaml;

/** Loads YAML into beans and plain collections, and dumps it again. */
public class Main {
    public static class Server {
        public String host;
        private int port;

        public int getPort() {
            return port;
        }

        public void setPort(int port) {
            this.port = port;
        }
    }

    public static class Site {
        public List<Server> servers;
        public java.util.Date since;
        public java.util.concurrent.TimeUnit unit;
    }

    public static void main(String[] args) {
        Yaml yaml = new Yaml();
        Site site = yaml.loadAs("servers:\n- {host: a, port: 0x50}\n- host: b\nsince: 2001-12-14\nunit: DAYS",
                Site.class);
        System.out.println(yaml.dump(site));
        Object plain =
                yaml.load("base: &b {x: 1.5e3, y: [yes, ~]}\nmore: {<<: *b, z: !!binary AAEC}\nset: !!set {a, b}");
        System.out.println(yaml.dump(plain));
    }
}
