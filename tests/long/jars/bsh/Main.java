/** Interprets a script, which reaches the JDK by reflection alone. */
public class Main {
    public static void main(String[] args) throws Exception {
        System.out.println(new bsh.Interpreter().eval("""
                int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
                list = new ArrayList();
                for (i = 0; i < 10; i++) list.add(fib(i));
                Collections.sort(list, new Comparator() { compare(a, b) { return b - a; } });
                map = new TreeMap();
                map.put("root", Math.sqrt(2));
                print(map);
                return new StringBuilder(list.toString().substring(1)).reverse();"""));
    }
}
