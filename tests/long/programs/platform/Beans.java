import java.lang.management.ManagementFactory;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** What libraries ask of the platform's beans when they start. */
public class Beans {
    public interface CounterMBean {
        int getCount();

        int add(int step);
    }

    public static class Counter implements CounterMBean {
        private int count;

        @Override
        public int getCount() {
            return count;
        }

        @Override
        public int add(int step) {
            return count += step;
        }
    }

    public static void main(String[] args) throws Exception {
        var runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println("name: " + runtime.getName().startsWith(ProcessHandle.current().pid() + "@"));
        System.out.println("times: " + (runtime.getUptime() >= 0)
                + (runtime.getStartTime() <= System.currentTimeMillis()));
        System.out.println("options: " + runtime.getInputArguments().contains("-Xint"));
        System.out.println("heap: " + (ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getMax() > 0));
        System.out.println("classes: " + (ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 100));
        var threads = ManagementFactory.getThreadMXBean();
        System.out.println("threads: " + (threads.getThreadCount() > 0) + (threads.getCurrentThreadCpuTime() > 0)
                + (threads.getCurrentThreadUserTime() >= 0));
        var system = (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        System.out.println("system: " + system.getName() + (system.getTotalMemorySize() > 1 << 20)
                + (system.getProcessCpuTime() > 0) + (system.getSystemLoadAverage() >= 0));
        for (var collector : ManagementFactory.getGarbageCollectorMXBeans()) collector.getCollectionCount();
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName name = server.registerMBean(new Counter(), new ObjectName("test:type=Counter")).getObjectName();
        server.invoke(name, "add", new Object[] {5}, new String[] {"int"});
        System.out.println("own: " + server.getAttribute(name, "Count"));
    }
}
