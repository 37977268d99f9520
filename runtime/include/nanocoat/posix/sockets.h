/* Sockets. For nanocoat.internal.PosixSockets, by the conventions of posix.h. */
#ifndef NANOCOAT_POSIX_SOCKETS_H
#define NANOCOAT_POSIX_SOCKETS_H

#include <nanocoat/object.h>

nc_long nc_socket_open(nc_int family, nc_int type);
nc_long nc_socket_open_pair(nc_long descriptors);
nc_long nc_socket_bind(nc_int socket, nc_long address, nc_int size);
nc_long nc_socket_listen(nc_int socket, nc_int backlog);
nc_long nc_socket_connect(nc_int socket, nc_long address, nc_int size);
nc_long nc_socket_accept(nc_int socket, nc_long peer, nc_int size);
nc_long nc_socket_shut_down(nc_int socket, nc_int direction);
nc_long nc_socket_address(nc_int socket, nc_int of_peer, nc_long address, nc_int size);
/* The peer may be zero, here and in the next. */
nc_long nc_socket_send(nc_int socket, nc_long buffer, nc_int size, nc_int flags, nc_long peer, nc_int peer_size);
nc_long nc_socket_receive(nc_int socket, nc_long buffer, nc_int size, nc_int flags, nc_long peer, nc_int peer_size);
nc_long nc_socket_get_option(nc_int socket, nc_int level, nc_int option, nc_long value, nc_int size);
nc_long nc_socket_set_option(nc_int socket, nc_int level, nc_int option, nc_long value, nc_int size);
/* SO_PEERCRED, which differs between CPUs. */
nc_int nc_socket_credentials_option(void);

#endif
