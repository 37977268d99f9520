package nanocoat.internal;

/** Host names and network interfaces. runtime/include/nanocoat/posix/network.h documents the functions. */
public final class PosixNetwork {
    private PosixNetwork() {}

    @Native("nc_network_host_name")
    public static native long hostName(long buffer, int size);
    @Native("nc_network_look_up")
    public static native long lookUp(long name, int family);
    @Native("nc_network_error_text")
    public static native long errorText(int code);
    @Native("nc_network_next_answer")
    public static native long nextAnswer(long answer);
    @Native("nc_network_address_of_answer")
    public static native long addressOfAnswer(long answer);
    @Native("nc_network_free_answers")
    public static native void freeAnswers(long answers);
    @Native("nc_network_name_of")
    public static native boolean nameOf(long address, int addressSize, long buffer, int size);
    @Native("nc_network_list_bindings")
    public static native long listBindings();
    @Native("nc_network_describe_binding")
    public static native void describeBinding(long binding, long values);
    @Native("nc_network_free_bindings")
    public static native void freeBindings(long bindings);
    @Native("nc_network_interface_index")
    public static native int interfaceIndex(long name);
    @Native("nc_network_largest_packet")
    public static native long largestPacket(long name);
}
