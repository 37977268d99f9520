/* Host names and network interfaces. For nanocoat.internal.PosixNetwork, by the conventions of posix.h. */
#ifndef NANOCOAT_POSIX_NETWORK_H
#define NANOCOAT_POSIX_NETWORK_H

#include <nanocoat/object.h>

nc_long nc_network_host_name(nc_long buffer, nc_int size);
/* Returns the first of a list of answers, or a negative code for nc_network_error_text. */
nc_long nc_network_look_up(nc_long name, nc_int family);
nc_long nc_network_error_text(nc_int code);
nc_long nc_network_next_answer(nc_long answer);
nc_long nc_network_address_of_answer(nc_long answer);
void nc_network_free_answers(nc_long answers);
nc_int nc_network_name_of(nc_long address, nc_int address_size, nc_long buffer, nc_int size);
/* Returns the first of a list that has each address of each interface. */
nc_long nc_network_list_bindings(void);
/* Fills in six longs: the next binding, the name, the flags, the address, the mask and the broadcast address. */
void nc_network_describe_binding(nc_long binding, nc_long values);
void nc_network_free_bindings(nc_long bindings);
nc_int nc_network_interface_index(nc_long name);
/* The interface's MTU. */
nc_long nc_network_largest_packet(nc_long name);

#endif
