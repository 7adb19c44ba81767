/* UDP sockets that never block. */
#pragma once

#include "libshared/net/endpoint.h"
#include "libshared/net/packet.h"

/* A socket that receives at a local address, or from a multicast group; -1 on failure. */
int udp_listen(Endpoint address, Error *error);

/* Joins the group on every interface that is up. Returns how many it is joined on, or -1 if the
 * socket can hold no more memberships. */
int udp_join(int fd, Endpoint group);

/* A socket for sending, which also receives the replies; -1 on failure. */
int udp_open(Error *error);

/* The address that a socket is bound to. */
Endpoint udp_address(int fd);

/* Takes a waiting datagram, stamped with the time that the kernel received it. */
bool udp_receive(int fd, Packet *packet);

bool udp_send(int fd, Endpoint to, const void *bytes, size_t size);

/* Sleeps until a datagram is waiting, the deadline or a signal. A negative fd only sleeps. */
void udp_wait(int fd, Nanos deadline);

/* Sets each address to a loopback port that is free now. */
bool udp_free_ports(Endpoint *const *addresses, size_t count, Error *error);
