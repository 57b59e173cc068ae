// The parts of Linux that Swift's Glibc module leaves out.
#pragma once
#include <malloc.h>
#include <spawn.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/random.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <sys/types.h>
#include <termios.h>

/// Accepts a connection that does not block and is closed on exec.
int vigil_accept(int listener);
/// Opens a pipe whose ends are closed on exec.
int vigil_pipe(int ends[2]);
/// Opens a file that lives in memory only.
int vigil_memory_file(void);
/// Finds the user at the other end of a Unix socket.
int vigil_peer_user(int socket, uid_t *user);
/// The offset at which `pattern` first begins in `bytes`, or -1. Swift does not see memmem.
long vigil_find_bytes(const void *bytes, size_t size, const void *pattern, size_t pattern_size);
/// Has a spawned process close every descriptor from `lowest` up.
int vigil_close_from(posix_spawn_file_actions_t *actions, int lowest);
/// If a signal is about to kill the process, gives a terminal these settings and writes a text to
/// standard output. It is in C because a signal handler must not allocate.
void vigil_restore_terminal_on_crash(int terminal, const struct termios *settings, const char *text);
/// Does the same for the signals by which a user ends a program, for one that does not handle them.
void vigil_restore_terminal_on_interrupt(void);
