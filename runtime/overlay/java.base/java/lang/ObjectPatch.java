package java.lang;

import java.lang.reflect.ProxyPatch;
import nanocoat.internal.*;

@Patch(Object.class)
final class ObjectPatch {
    @Replace(as = "getClass")
    Class<?> classOf() {
        return (Object) this instanceof ProxyPatch proxy && proxy.type != null ? proxy.type
                                                                               : Classes.of(Vm.typeCodeOf(this));
    }

    @Replace
    @Override
    public int hashCode() {
        return Vm.identityHash(this);
    }

    @Override
    public native boolean equals(Object other);

    @Replace
    @Override
    protected Object clone() throws CloneNotSupportedException {
        if (!((Object) this instanceof Cloneable)) throw new CloneNotSupportedException(getClass().getName());
        return Vm.copyOf(this);
    }

    @Replace(as = "notify")
    void signalOne() {
        Vm.signal(this, false);
    }

    @Replace(as = "notifyAll")
    void signalAll() {
        Vm.signal(this, true);
    }

    @Replace(as = "wait")
    void await(long millis) throws InterruptedException {
        if (millis < 0) throw new IllegalArgumentException("timeout value is negative");
        if (!Vm.holdsMonitor(this)) throw new IllegalMonitorStateException("current thread is not owner");
        ThreadPatch.checkInterrupt(null);
        if (!Vm.await(this, millis == 0 ? Vm.FOREVER : ThreadPatch.toNanoseconds(millis)))
            ThreadPatch.checkInterrupt(null);
    }
}
