#define _GNU_SOURCE
#include "CLinux.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

int vigil_accept(int listener) { return accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC); }
int vigil_pipe(int ends[2]) { return pipe2(ends, O_CLOEXEC); }
int vigil_memory_file(void) { return memfd_create("vigil", MFD_CLOEXEC); }

int vigil_peer_user(int socket, uid_t *user) {
  struct ucred peer;
  socklen_t size = sizeof peer;
  if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) < 0) return -1;
  *user = peer.uid;
  return 0;
}

long vigil_find_bytes(const void *bytes, size_t size, const void *pattern, size_t pattern_size) {
  const char *found = memmem(bytes, size, pattern, pattern_size);
  return found ? found - (const char *)bytes : -1;
}

int vigil_close_from(posix_spawn_file_actions_t *actions, int lowest) {
  return posix_spawn_file_actions_addclosefrom_np(actions, lowest);
}

static int saved_terminal;
static struct termios saved_settings;
static char saved_text[128];

static void restore_terminal(int number) {
  tcsetattr(saved_terminal, TCSANOW, &saved_settings);
  // The process is about to die, so a failure here has nobody to be told to.
  (void)!write(STDOUT_FILENO, saved_text, strlen(saved_text));
  raise(number);
}

static void restore_terminal_on(const int *signals, size_t count) {
  // SA_RESETHAND gives the signal its usual effect back, for when the handler raises it again.
  struct sigaction action = {.sa_handler = restore_terminal, .sa_flags = SA_RESETHAND};
  for (size_t index = 0; index < count; index++) sigaction(signals[index], &action, NULL);
}

void vigil_restore_terminal_on_crash(int terminal, const struct termios *settings, const char *text) {
  saved_terminal = terminal;
  saved_settings = *settings;
  snprintf(saved_text, sizeof saved_text, "%s", text);

  int fatal[] = {SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU};
  restore_terminal_on(fatal, sizeof fatal / sizeof *fatal);
}

void vigil_restore_terminal_on_interrupt(void) {
  int interrupts[] = {SIGINT, SIGQUIT, SIGTERM};
  restore_terminal_on(interrupts, sizeof interrupts / sizeof *interrupts);
}
