/* Host names and network interfaces. */
#include "calls.h"

#include <nanocoat/posix/network.h>

#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

nc_long nc_network_host_name(nc_long buffer, nc_int size) {
    return nc_or_errno(gethostname(nc_pointer(buffer), (size_t)size));
}

nc_long nc_network_look_up(nc_pinned_address name, nc_int family) {
    const struct addrinfo hints = {.ai_family = family, .ai_socktype = SOCK_STREAM};
    struct addrinfo *answers = NULL;
    int code = 0;
    NC_BLOCKING(0, code = getaddrinfo(nc_pointer(name), NULL, &hints, &answers));
    return code ? code : (nc_long)(uintptr_t)answers;
}

nc_long nc_network_error_text(nc_int code) { return (nc_long)(uintptr_t)gai_strerror(code); }

nc_long nc_network_next_answer(nc_long answer) {
    return (nc_long)(uintptr_t)((struct addrinfo *)nc_pointer(answer))->ai_next;
}

nc_long nc_network_address_of_answer(nc_long answer) {
    return (nc_long)(uintptr_t)((struct addrinfo *)nc_pointer(answer))->ai_addr;
}

void nc_network_free_answers(nc_long answers) { freeaddrinfo(nc_pointer(answers)); }

nc_int nc_network_name_of(nc_pinned_address address, nc_int address_size, nc_pinned_address buffer, nc_int size) {
    int code = 0;
    NC_BLOCKING(0, code = getnameinfo(nc_pointer(address), (socklen_t)address_size, nc_pointer(buffer), (socklen_t)size,
                                      NULL, 0, NI_NAMEREQD));
    return code == 0;
}

nc_long nc_network_list_bindings(void) {
    struct ifaddrs *bindings = NULL;
    NC_RETURN_RESTARTING(getifaddrs(&bindings) < 0 ? -1 : (nc_long)(uintptr_t)bindings);
}

void nc_network_describe_binding(nc_long binding, nc_long values) {
    const struct ifaddrs *entry = nc_pointer(binding);
    const uint64_t found[] = {(uintptr_t)entry->ifa_next,
                              (uintptr_t)entry->ifa_name,
                              entry->ifa_flags,
                              (uintptr_t)entry->ifa_addr,
                              (uintptr_t)entry->ifa_netmask,
                              entry->ifa_flags & IFF_BROADCAST ? (uintptr_t)entry->ifa_broadaddr : 0};
    memcpy(nc_pointer(values), found, sizeof found);
}

void nc_network_free_bindings(nc_long bindings) { freeifaddrs(nc_pointer(bindings)); }

nc_int nc_network_interface_index(nc_long name) { return (nc_int)if_nametoindex(nc_pointer(name)); }

nc_long nc_network_largest_packet(nc_long name) {
    struct ifreq request = {0};
    snprintf(request.ifr_name, sizeof request.ifr_name, "%s", (const char *)nc_pointer(name));
    const int probe = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (probe < 0)
        return -errno;
    const nc_long result = ioctl(probe, SIOCGIFMTU, &request) < 0 ? -errno : request.ifr_mtu;
    close(probe);
    return result;
}
