package sun.security.jca;

import nanocoat.internal.*;

@Patch(Providers.class)
final class ProvidersPatch {
    private static volatile ProviderList providerList;

    @Replace
    @Enables(SecurityProviders.FEATURE)
    private static ProviderList getSystemProviderList() {
        return providerList;
    }
}
