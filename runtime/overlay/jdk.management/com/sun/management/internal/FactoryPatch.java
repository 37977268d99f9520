package com.sun.management.internal;

import java.lang.management.ClassLoadingMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.OperatingSystemMXBean;
import java.lang.management.PlatformManagedObject;
import java.lang.management.RuntimeMXBean;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import nanocoat.internal.Patch;
import nanocoat.internal.Replace;
import sun.management.ManagementFactoryHelper;

/** The platform's beans, without the providers that would bring in all of them, and JMX too, for each. */
@Patch(ManagementFactory.class)
final class FactoryPatch {
    private static MBeanServer platformMBeanServer;

    @Replace
    public static RuntimeMXBean getRuntimeMXBean() {
        return ManagementFactoryHelper.getRuntimeMXBean();
    }

    @Replace
    public static MemoryMXBean getMemoryMXBean() {
        return ManagementFactoryHelper.getMemoryMXBean();
    }

    @Replace
    public static ClassLoadingMXBean getClassLoadingMXBean() {
        return ManagementFactoryHelper.getClassLoadingMXBean();
    }

    @Replace
    public static ThreadMXBean getThreadMXBean() {
        return Beans.THREADS;
    }

    @Replace
    public static OperatingSystemMXBean getOperatingSystemMXBean() {
        return Beans.SYSTEM;
    }

    /** As for a JVM without a compiler. */
    @Replace
    public static CompilationMXBean getCompilationMXBean() {
        return null;
    }

    @Replace
    public static List<MemoryPoolMXBean> getMemoryPoolMXBeans() {
        return new ArrayList<>();
    }

    @Replace
    public static List<MemoryManagerMXBean> getMemoryManagerMXBeans() {
        return new ArrayList<>();
    }

    @Replace
    public static List<GarbageCollectorMXBean> getGarbageCollectorMXBeans() {
        return new ArrayList<>();
    }

    @Replace
    public static <T extends PlatformManagedObject> T getPlatformMXBean(Class<T> type) {
        List<T> beans = getPlatformMXBeans(type);
        return beans.isEmpty() ? null : beans.get(0);
    }

    @Replace
    public static <T extends PlatformManagedObject> List<T> getPlatformMXBeans(Class<T> type) {
        List<Object> all = new ArrayList<>(ManagementFactoryHelper.getBufferPoolMXBeans());
        all.addAll(
                List.of(getRuntimeMXBean(), getMemoryMXBean(), getClassLoadingMXBean(), Beans.THREADS, Beans.SYSTEM));
        List<T> beans = new ArrayList<>();
        for (Object bean : all) {
            if (type.isInstance(bean)) beans.add(type.cast(bean));
        }
        return beans;
    }

    /** It holds only what the program registers. */
    @Replace
    public static synchronized MBeanServer getPlatformMBeanServer() {
        if (platformMBeanServer == null) platformMBeanServer = MBeanServerFactory.createMBeanServer();
        return platformMBeanServer;
    }

    private static final class Beans {
        static final ThreadMXBean THREADS = new HotSpotThreadImpl(ManagementFactoryHelper.getVMManagement());
        static final OperatingSystemMXBean SYSTEM = new OperatingSystemImpl(ManagementFactoryHelper.getVMManagement());
    }
}
