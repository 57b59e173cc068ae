// libmicrohttpd takes its options as variable arguments, which Swift cannot pass.
#include <microhttpd.h>
#include <netinet/in.h>

/// Listens on loopback, at a port that the kernel chooses, with a thread for each connection.
static inline struct MHD_Daemon *vigil_http_start(MHD_AccessHandlerCallback handle,
                                                  MHD_RequestCompletedCallback complete, void *context,
                                                  unsigned connections, unsigned idle_seconds, size_t header_bytes) {
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  return MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION, 0, NULL, NULL, handle, context,
                          MHD_OPTION_SOCK_ADDR, &address,
                          MHD_OPTION_NOTIFY_COMPLETED, complete, context,
                          MHD_OPTION_CONNECTION_LIMIT, connections,
                          MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds,
                          MHD_OPTION_CONNECTION_MEMORY_LIMIT, header_bytes,
                          MHD_OPTION_END);
}

static inline uint16_t vigil_http_port(struct MHD_Daemon *daemon) {
  return MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

static inline uint16_t vigil_http_server_port(struct MHD_Connection *connection) {
  return vigil_http_port(MHD_get_connection_info(connection, MHD_CONNECTION_INFO_DAEMON)->daemon);
}

static inline uint16_t vigil_http_client_port(struct MHD_Connection *connection) {
  const void *address = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
  return ntohs(((const struct sockaddr_in *)address)->sin_port);
}

static inline int vigil_http_socket(struct MHD_Connection *connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static inline void vigil_http_never_time_out(struct MHD_Connection *connection) {
  MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, 0u);
}
