package sun.security.jca;

import java.security.Provider;
import java.util.ServiceLoader;
import nanocoat.internal.*;

@Patch(Providers.class)
final class ProvidersPatch {
    private static volatile ProviderList providerList;

    @Replace
    @Enables(SecurityProviders.FEATURE)
    private static ProviderList getSystemProviderList() {
        return providerList;
    }

    @Patch(name = "sun/security/jca/ProviderConfig$ProviderLoader")
    static final class LoaderPatch {
        @Replace private ServiceLoader<Provider> services;

        @Replace
        private LoaderPatch() {}

        @Original("load")
        private native Provider loadFromServices(String name);

        /** The merger lists a service's providers only for a ServiceLoader that is made at run time. */
        @Replace
        public Provider load(String name) {
            if (services == null) services = ServiceLoader.load(Provider.class, ClassLoader.getSystemClassLoader());
            return loadFromServices(name);
        }
    }
}
