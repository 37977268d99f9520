package nanocoat.internal;

/** Host names and network interfaces. runtime/include/nanocoat/posix/network.h documents the functions. */
public final class PosixNetwork {
    private static final String PART = "posix/network";

    private PosixNetwork() {}

    @Native(value = "nc_network_host_name", part = PART)
    public static native long hostName(long buffer, int size);
    @Native(value = "nc_network_look_up", part = PART)
    public static native long lookUp(long name, int family);
    @Native(value = "nc_network_error_text", part = PART)
    public static native long errorText(int code);
    @Native(value = "nc_network_next_answer", part = PART)
    public static native long nextAnswer(long answer);
    @Native(value = "nc_network_address_of_answer", part = PART)
    public static native long addressOfAnswer(long answer);
    @Native(value = "nc_network_free_answers", part = PART)
    public static native void freeAnswers(long answers);
    @Native(value = "nc_network_name_of", part = PART)
    public static native boolean nameOf(long address, int addressSize, long buffer, int size);
    @Native(value = "nc_network_list_bindings", part = PART)
    public static native long listBindings();
    @Native(value = "nc_network_describe_binding", part = PART)
    public static native void describeBinding(long binding, long values);
    @Native(value = "nc_network_free_bindings", part = PART)
    public static native void freeBindings(long bindings);
    @Native(value = "nc_network_interface_index", part = PART)
    public static native int interfaceIndex(long name);
    @Native(value = "nc_network_largest_packet", part = PART)
    public static native long largestPacket(long name);
}
